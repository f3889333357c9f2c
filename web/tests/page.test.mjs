// The page as a host: loading, storing, links, languages and sound, by mouse and keys.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";

import { ACCENT, DESKTOP, INK, address, cell, exported, isCovered, middle, until, visitor, write } from "./support.mjs";

const TWO_MINES = "set=map%3D*.*.";
const NOTICES = [300, 0, 700, 44];

async function serve(t, answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await new Promise((done) => server.on("listening", done));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("Snake's page is small, asks for nothing, and plays by its keys", async (t) => {
  assert.ok(statSync(exported("snake")).size <= 2_500_000);
  const tab = await (await visitor(t)).open(address("snake"));
  assert.equal(await tab.page.title(), "Snake");
  const isApple = (red, green, blue) => red === 0xdd && green === 0x2e && blue === 0x44;
  await tab.find(isApple, [0, 100, 1000, 720]);
  await tab.page.keyboard.press("ArrowDown");
  await tab.untilReply("the snake go down", ({ board }) => board.findIndex((row) => row.includes("@")) > 1);
  assert.deepEqual(tab.requests, [address("snake")]);
});

test("a run, its undo and the settings last through a reload", async (t) => {
  const tab = await (await visitor(t)).open(address("2048", "set=map%3D11%5Cn.."));
  await tab.page.keyboard.press("ArrowLeft");
  await tab.page.keyboard.press("Control+m");
  const moved = await tab.state();
  assert.equal(moved.score, 4);
  await tab.reload();
  assert.deepEqual(await tab.state(), moved);
  await tab.page.keyboard.press("Control+z");
  assert.deepEqual((await tab.state()).board.flat(), [2, 2, 0, 0]);
  assert.match(Object.values(await tab.stored()).join(), /muted = true/);

  await tab.page.mouse.click(30, 27);
  assert.equal((await tab.command("state")).ok, false);
  await tab.page.mouse.click(...middle(await tab.find(ACCENT, [700, 50, 1000, 130])));
  await tab.untilReply("Continue take the run up", (reply) => reply.ok);
});

test("a win by the mouse is kept with its replay, and its link opens the same run", async (t) => {
  const tab = await visitor(t, { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
  await tab.open(address("mines", TWO_MINES));
  const board = await tab.find(isCovered);
  await tab.page.mouse.click(...cell(board, [1, 4], [1, 1]), { button: "right" });
  await tab.untilReply("a flag", ({ result }) => result.flags === 1);
  for (const col of [2, 4]) await tab.page.mouse.click(...cell(board, [1, 4], [1, col]));
  const first = await tab.find(ACCENT, [740, 300, 1000, 720]);
  await tab.page.mouse.click(first.left + 62, first.bottom + 4 * 44 - 18);
  const link = await until("a link", () => tab.page.evaluate(() => navigator.clipboard.readText()));
  assert.match(link, /mines\.html#level=classic&seed=\d+&set=map%3D\*\.\*\.$/);

  await tab.open(link);
  assert.deepEqual((await tab.command("dig 1 2")).board, ["#2##"]);
  const stored = await tab.stored();
  const replay = Object.keys(stored).find((key) => key.endsWith(".play"));
  assert.match(stored[replay], /flag 1 1\n(wait.*\n)*dig 1 2\n(wait.*\n)*dig 1 4/);
  assert.ok(Object.keys(stored).some((key) => key.endsWith("scores/mines.json")));
});

test("a link that can't be followed says so, and the game opens anyway", async (t) => {
  for (const link of ["level=nowhere", "seed=soon", "level=/etc/passwd"]) {
    const tab = await (await visitor(t)).open(address("mines", link));
    await tab.find(INK, NOTICES);
    assert.equal((await tab.command("dig 1 1")).ok, true);
  }
});

test("in a frame with storage blocked it plays on, and says so", async (t) => {
  const framing =
    '<body style="margin:0"><iframe sandbox="allow-scripts" src="game" width=1000 height=720 frameborder=0>';
  const site = await serve(t, (request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(request.url === "/game" ? readFileSync(exported("2048")) : framing);
  });
  const tab = await visitor(t);
  await tab.page.goto(site);
  tab.frame = tab.page.frames()[1];
  await tab.ready();
  assert.ok((await tab.find(INK, NOTICES)).pixels > 10_000);
  const before = await tab.state();
  await tab.page.mouse.click(500, 400);
  for (const key of ["ArrowLeft", "ArrowUp", "ArrowRight"]) await tab.page.keyboard.press(key);
  assert.notDeepEqual((await tab.state()).board, before.board);
});

test("while it loads it shows the title and its progress", async (t) => {
  const page = readFileSync(exported("snake"));
  let finish;
  const site = await serve(t, (_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.write(page.subarray(0, page.length / 2));
    finish = () => response.end(page.subarray(page.length / 2));
  });
  const tab = await visitor(t);
  await tab.page.goto(site, { waitUntil: "commit" });
  await tab.page.waitForFunction(() => document.querySelector("progress")?.position > 0.3);
  assert.ok(await tab.page.evaluate(() => document.querySelector("progress").position < 0.6));
  assert.ok(await tab.page.getByRole("heading", { name: "Snake" }).isVisible());
  finish();
  await tab.ready();
  assert.ok(await tab.page.locator("#cover").isHidden());
});

test("with no WebGL it says so", async (t) => {
  const tab = await visitor(t, DESKTOP, () => (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.page.goto(address("snake"));
  assert.match(await tab.page.locator("#message").innerText(), /needs WebGL/);
});

test("a hidden tab pauses", async (t) => {
  const tab = await (await visitor(t)).open(address("blocks"));
  await tab.page.keyboard.press("ArrowLeft");
  await tab.untilReply("the clock run", (reply) => reply.time > 0);
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  assert.equal((await tab.command("state")).status, "paused");
});

test("a move makes a sound", async (t) => {
  const tab = await visitor(t, DESKTOP, () => {
    const create = AudioContext.prototype.createScriptProcessor;
    AudioContext.prototype.createScriptProcessor = function (...shape) {
      const source = create.apply(this, shape);
      const listen = ({ outputBuffer }) =>
        (window.wasHeard ||= outputBuffer.getChannelData(0).some((sample) => sample > 0.01));
      queueMicrotask(() => source.addEventListener("audioprocess", listen));
      return source;
    };
  });
  await tab.open(address("mines"));
  await tab.page.mouse.click(...middle(await tab.find(isCovered)));
  await tab.page.waitForFunction(() => window.wasHeard);
});

test("the page of one game speaks Chinese to a Chinese browser", async (t) => {
  const titles = [];
  for (const locale of ["en-US", "zh-CN"]) {
    const tab = await (await visitor(t, { ...DESKTOP, locale })).open(address("snake"));
    titles.push((await tab.find(INK, [50, 0, 150, 44])).pixels);
    assert.equal((await tab.picture()).box(INK, NOTICES), null);
  }
  assert.notEqual(...titles);
});

test("each Chinese letter has its own shape, and a title stays text", async (t) => {
  const title = `</script><script>throw 1</script> "it's" {{archive}} &amp;`;
  write(
    "scripts/odd/game.lua",
    `game.title = [==[${title}]==]
    game.actions = { next = { on = "space" } }
    function game.start() state.board, state.at = Grid.new(1, 1), 1 end
    function game.next() state.at = state.at % 4 + 1 end
    function game.draw() draw.text(1, 1, ({ "一", "龘", "国", "é" })[state.at], "#ff0000") end`,
  );
  const tab = await (await visitor(t, { ...DESKTOP, locale: "zh-CN" })).open(address("odd"));
  assert.equal(await tab.page.title(), title);
  const shapes = [];
  for (let letter = 0; letter < 4; letter++) {
    const { left, top, right, bottom, pixels } = await tab.find(0xff0000);
    shapes.push({ isFlat: right - left > 4 * (bottom - top), pixels });
    if (letter < 3) await tab.page.keyboard.press("Space");
  }
  assert.deepEqual(
    shapes.map((shape) => shape.isFlat),
    [true, false, false, false],
  );
  assert.equal(new Set(shapes.map((shape) => shape.pixels)).size, 4);
});

test("a script that runs away, or too deep, is stopped as it is in the console", async (t) => {
  write(
    "scripts/wild/game.lua",
    `game.actions = { go = { args = { "how" } } }
    local function deep() return ("x"):gsub("x", deep) end
    local ways = { deep = deep }
    function ways.long() while true do end end
    function ways.large() local text = "x" while true do text = text .. text end end
    function game.start() state.board = Grid.new(1, 1) end
    function game.go(how) return ways[how] and ways[how]() or how end`,
  );
  const tab = await (await visitor(t)).open(address("wild"));
  for (const [how, cause] of Object.entries({ deep: /overflow/, long: /too long/, large: /memory/ })) {
    assert.match((await tab.command(`go ${how}`)).error, cause);
  }
  assert.equal((await tab.command("go on")).result, "on");
});

test("a page that loses its graphics says so", async (t) => {
  const tab = await (await visitor(t)).open(address("mines"));
  await tab.page.evaluate(() =>
    document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context").loseContext(),
  );
  await until("the message", () => tab.page.getByText("taken the graphics away").isVisible());
});

test("on a Mac, Ctrl+click is the right click", async (t) => {
  const tab = await visitor(t, DESKTOP, () => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  await tab.open(address("mines", "set=map%3D*.*."));
  await tab.page.keyboard.down("Control");
  await tab.page.mouse.click(...cell(await tab.find(isCovered), [1, 4], [1, 1]));
  await tab.untilReply("a flag", ({ result }) => result.flags === 1);
});

test("a device that is ten times as slow deals a level that takes much work", async (t) => {
  const tab = await visitor(t, DESKTOP, () => {
    const now = performance.now.bind(performance);
    performance.now = () => 10 * now();
  });
  await tab.open(address("nonogram", "level=random-30&seed=1"));
  assert.ok((await tab.command("state")).board.length >= 30);
});

test("Back leads to the screen before, and a pasted link opens its run", async (t) => {
  const tab = await (await visitor(t)).open(address("--all", "game=2048"));
  await tab.page.keyboard.press("ArrowLeft");
  await until("an entry in the history", () => tab.page.evaluate(() => history.state));
  await tab.page.evaluate(() => history.back());
  await until("the run's end", async () => !(await tab.command("state")).ok);
  const paste = (text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  };
  await Promise.all([tab.page.waitForEvent("load"), tab.page.evaluate(paste, "a.html#game=four&seed=1")]);
  await tab.ready();
  assert.equal((await tab.command("state")).board.length, 6);
});
