// The studio's editor and tools, in the committed page.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { Designer, WIDE, studioOn } from "./designer.mjs";
import { DESKTOP, UPRIGHT, address, exported, gridling, inFolder, middle, until, visitor } from "./support.mjs";

async function newGame(t, device = WIDE) {
  const studio = await studioOn(t, "boxes", device);
  await studio.command("gridling new game gems");
  await studio.see("Wrote scripts/gems/game.lua");
  return studio;
}

test("Remix, an edit and Share give a friend a page with the new rule, with no request", async (t) => {
  assert.ok(statSync(exported("--all")).size <= 6_000_000);
  const tab = await (await visitor(t, DESKTOP)).open(address("--all", "game=2048"));
  await tab.chooseInPauseMenu(5);
  const studio = new Designer(tab);
  await studio.see("Remix 2048", "dialog");
  await studio.press("Start");
  await studio.save("\nlocal before = game.start\nfunction game.start() before() state.score = 77 end -- 好\n");
  await studio.press("Share");
  const file = await studio.download(() => studio.press("Download the page"), "remix.html");
  assert.ok(tab.requests.every((url) => /^(file|blob):/.test(url)));

  const friend = await (await visitor(t)).open(pathToFileURL(file).href);
  assert.equal((await friend.state()).score, 77);
  assert.ok(statSync(file).size < 2_600_000 && !readFileSync(file, "utf8").includes('part("studio"'));
});

test("an edit reloads with the board kept, and a mistake is marked while the old rules play on", async (t) => {
  const studio = await newGame(t);
  await studio.play("ArrowDown");
  await studio.paste("\n");
  await studio.keys.type("function game.points()\nreturn 25\nend", { delay: 5 });
  await until("a reload after the pause", () => studio.page.locator(".list .changed").count());
  await studio.page.waitForTimeout(1200);
  await studio.save("\nif then\n");
  await studio.see(/game\.lua:\d+: unexpected symbol near 'then'/, ".problems");
  assert.equal(
    await studio.page
      .locator(".cm-lintRange-error")
      .allTextContents()
      .then((all) => all.join("")),
    "if then",
  );
  await studio.play("ArrowDown");
  assert.equal((await studio.tab.state()).score, 25);
  await studio.keys.press("Control+e");
  await studio.keys.press("Control+z");
  await studio.page.locator(".problems:empty").waitFor({ state: "attached" });
  assert.equal(await studio.page.locator(".cm-lintRange-error").count(), 0);
});

test("the list of problems does not cover the line that is being typed", async (t) => {
  const studio = await studioOn(t, "sokoban");
  await studio.save("\nlocal x = = 3");
  await studio.see("unexpected symbol", ".problems");
  const box = (selector) => studio.page.locator(selector).boundingBox();
  await until("the faulty line above the list", async () => {
    const [line, list] = [await box(".cm-activeLine"), await box(".problems")];
    return line.y + line.height <= list.y + 1;
  });
});

test("an endless loop is stopped and its text is kept, and `check` marks a crash that no move has met", async (t) => {
  const studio = await newGame(t);
  await studio.save("\nwhile true do end\n");
  await studio.see(/too long/, ".problems");
  await studio.tab.reload();
  assert.match(await studio.text(), /while true do end/);
  await studio.see(/too long/, ".problems");
  const mended = (await studio.text()).replace("while true do end", "function game.points() return nil + 1 end");
  await studio.save(mended, true);
  await studio.see(/arithmetic on a nil value/, ".problems");
  assert.equal((await studio.tab.command("move 1 0")).ok, true);
});

test("completions and hover text come from the API, and search finds a line in any file", async (t) => {
  const studio = await newGame(t);
  await studio.paste("\n");
  await studio.keys.type("draw.pol", { delay: 20 });
  await studio.see(/draw\.polygon\(points: Point\[\]/, ".cm-completionInfo");
  await studio.page.waitForTimeout(200);
  await studio.keys.press("Tab");
  await studio.keys.type(" state.board:neighb", { delay: 20 });
  await studio.see("Iterates over a cell's neighbours", ".cm-completionInfo");
  await studio.keys.press("Escape");
  assert.match(await studio.text(), /draw\.polygon state/);
  await studio.page.locator(".cm-line", { hasText: "run.win()" }).getByText(/win/).hover();
  await studio.page.locator(".cm-tooltip-hover .api").waitFor();

  await studio.keys.press("Control+Shift+F");
  await studio.keys.type("expect score");
  await studio.open("tests/plays/gems/first.play");
  assert.match(await studio.page.locator(".cm-activeLine").textContent(), /^expect score/);
});

test("the painter writes the level in the editor, and F6 writes a test that passes", async (t) => {
  const studio = await studioOn(t, "sokoban");
  await studio.open("levels/sokoban/01-corner.toml");
  const before = await studio.text();
  await studio.press("Paint the map");
  await until("the painter", async () => !(await studio.tab.command("state")).ok);
  await studio.play("Control+ArrowRight Control+ArrowDown ArrowDown Delete Control+s");
  await until("the painted map", async () => (await studio.text()) !== before);
  await studio.keys.press("Control+z");
  assert.equal(await studio.text(), before);

  await studio.press("Play");
  await studio.play("ArrowRight F12 F6");
  await studio.open("tests/plays/sokoban/recorded-1.play");
  assert.match(await studio.text(), /level 01-corner\n[^]*\nright\n[^]*expect score 1/);
  await studio.press("Test");
  await studio.see("1 passed, 0 failed");
  await studio.press("Solve");
  await studio.see("Solved in 7 moves, the fewest possible");
  await studio.command("solve klotski --level 13-winding-road");
  await studio.press("Stop");
  await studio.see("Stopped");
});

test("a dropped picture and sound are used, in the studio and in its export", async (t) => {
  const studio = await newGame(t);
  for (const name of ["red.jpg", "tone.ogg"]) {
    await studio.drop(name, readFileSync(`tests/samples/${name}`));
    await studio.see(`Wrote scripts/gems/assets/${name}`);
  }
  await studio.open("scripts/gems/game.lua");
  await studio.save(`\ngame.music = "tone.ogg"\nfunction game.draw() draw.grid() draw.image(2, 2, "red.jpg") end\n`);
  const isRed = (red, green, blue) => red > 190 && green < 15 && blue < 15;
  await studio.tab.find(isRed, [850, 50, 1400, 800]);
  const file = await studio.download(() => studio.command("export gems gems.html --studio"), "gems-studio.html");
  const friend = await (await visitor(t, WIDE)).open(pathToFileURL(file).href);
  await friend.find(isRed);
  await friend.open(`${pathToFileURL(file).href}#edit=gems`);
  assert.match(await new Designer(friend).text(), /red\.jpg/);

  await studio.drop("red.jpg", readFileSync("tests/samples/red.jpg").subarray(0, 200));
  await studio.see("Kept the old file as kept/scripts/gems/assets/red-1.jpg");
  await studio.see(/red\.jpg/, ".problems");
});

test("a sprite is painted in its text, and undo takes the stroke back", async (t) => {
  const studio = await newGame(t);
  const cells = `\ngame.cells.palette = { m = "#ff00ff", k = "black" }\ngame.cells[WALL] = { char = "#", sprite = [[\nkk ..\nkk ..\n]] }\n`;
  await studio.save(cells);
  await studio.press("Paint");
  await studio.press("m");
  const box = await studio.page.getByLabel("The sprite").boundingBox();
  await studio.page.mouse.move(box.x + 10, box.y + 10);
  await studio.page.mouse.down();
  await studio.page.mouse.move(box.x + box.width - 10, box.y + 10, { steps: 3 });
  await studio.page.mouse.up();
  await studio.tab.find(0xff00ff, [850, 50, 1400, 800]);
  assert.match(await studio.text(), /mm \.\.\nkk \.\./);
  await studio.keys.press("Control+z");
  assert.match(await studio.text(), /kk \.\.\nkk \.\./);
});

test("on a phone the editor and the game take turns, in Chinese too", async (t) => {
  const studio = await studioOn(t, "2048", { ...UPRIGHT, locale: "zh-CN" });
  const [editor, game] = [".cm-content", ".game canvas"].map((selector) => studio.page.locator(selector));
  assert.deepEqual([await editor.isVisible(), await game.isVisible()], [true, false]);
  await studio.press("游戏");
  assert.deepEqual([await editor.isVisible(), await game.isVisible()], [false, true]);
  const before = await studio.tab.state();
  for (const way of [
    [-120, 0],
    [0, 120],
    [120, 0],
  ])
    await studio.tab.swipe([180, 380], way);
  await studio.tab.untilReply("a move", ({ result }) => `${result.board}` !== `${before.board}`);
  assert.ok(await studio.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("every phrase of the studio has its Chinese", () => {
  const chinese = JSON.parse(readFileSync("web/studio/zh.json", "utf8"));
  const files = readdirSync("web/studio", { recursive: true }).filter((file) => file.endsWith(".js"));
  const source = files.map((file) => readFileSync(`web/studio/${file}`, "utf8")).join("");
  const phrases = [...source.matchAll(/(?:\b(?:say|phrase|button|note|labelled|action)\(|label: )\s*"([^"]+)"/g)];
  assert.ok(phrases.length > 50);
  assert.deepEqual(
    phrases.map((match) => match[1]).filter((phrase) => !(phrase in chinese)),
    [],
  );
});

test("the page of one game has a studio only if it is asked for", async (t) => {
  const plain = await (await visitor(t)).open(address("snake", "edit=snake"));
  assert.equal(await plain.page.locator("#studio").count(), 0);
  gridling(["export", "boxes", "boxes-studio.html", "--studio"]);
  const tab = await (await visitor(t, WIDE)).open(`${pathToFileURL(inFolder("boxes-studio.html"))}#edit=boxes`);
  const studio = new Designer(tab);
  await studio.command("new game gems --like realtime");
  await studio.command("test");
  await studio.see("1 passed, 0 failed");
});

test("the tutorial works in the studio, example by example", async (t) => {
  const studio = await studioOn(t, "boxes");
  await studio.press("Manual");
  const buttons = studio.page.locator("article button");
  const blocks = readFileSync("docs/tutorial.md", "utf8").match(/^```\w+/gm);
  assert.equal(await buttons.count(), blocks.length);
  const follow = async (button) => {
    await button.click();
    await studio.page.waitForTimeout(300);
    await studio.page.getByRole("button", { name: "Stop" }).waitFor({ state: "hidden" });
    assert.deepEqual(await studio.page.locator(".output :is(.fault, .problem)").allTextContents(), []);
  };
  const examples = await buttons.all();
  const ofLogicPuzzle = examples.splice(-2);
  for (const button of examples) await follow(button);
  const log = await studio.page.locator(".log").innerText();
  for (const part of [/2 passed, 0 failed/, /Checked .* 0 problems/, /Solved in \d+ moves?, the fewest/])
    assert.match(log, part);
  await studio.page.mouse.click(...middle(await studio.tab.find(0xffc940, [950, 110, 1400, 800])));
  await until(
    "the computer's answer",
    async () => (
      await studio.tab.picture(),
      (await studio.tab.state()).board.flat().filter((cell) => !cell).length > 5
    ),
  );
  for (const button of ofLogicPuzzle) await follow(button);
  await studio.see("One solution");
});
