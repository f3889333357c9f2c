// What a page keeps: through an upgrade, across tabs, when room is short, and in a backup.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { test } from "node:test";

import { address, until, visitor } from "./support.mjs";

const RELEASED = "../shared/cases/stored-37c208f.tar.gz";
const ONE_PUSH = `set=${encodeURIComponent("map=#####\\n#@$.#\\n#####")}`;

async function stored(tab, ending) {
  const found = Object.entries(await tab.stored()).find(([key]) => key.endsWith(ending));
  return found && JSON.parse(found[1]);
}

async function press(tab, keys) {
  for (const key of keys.split(" ")) await tab.page.keyboard.press(key);
}

const skip = !existsSync(RELEASED) && !process.env.GRIDLING_NO_SKIP && `${RELEASED} is absent`;
test("the last release's storage keeps its score and its saved run", { skip }, async (t) => {
  const old = JSON.parse(execFileSync("tar", ["xzOf", RELEASED, "--wildcards", "*page-local-storage.json"]));
  const tab = await (await visitor(t)).open(address("--all"));
  await tab.page.evaluate((old) => Object.assign(localStorage, old), old);
  await tab.open(address("--all", "game=sokoban"));
  const scores = await stored(tab, "scores/sokoban.json");
  assert.deepEqual([scores.format, scores.wins[0].name], [2, "01-corner"]);
  assert.equal(Object.values(scores.tables)[0][0].score, 7);

  await tab.open(address("--all"));
  await tab.picture();
  await tab.page.mouse.click(230, 337);
  await until("the saved run", async () => (await tab.command("undo")).ok);
});

test("closing an idle older tab keeps the newer run", async (t) => {
  const older = await (await visitor(t)).open(address("sokoban"));
  await press(older, "ArrowUp ArrowDown");
  await until("a save", () => stored(older, "saves/sokoban.json"));
  const newer = await older.page.context().newPage();
  await newer.goto(address("sokoban"));
  await newer.waitForFunction(() => window.gridling);
  await press({ page: newer }, "ArrowUp ArrowDown ArrowUp");
  await newer.goto("about:blank");
  await older.open(address("sokoban"));
  assert.equal((await older.state()).score, 5);
});

test("with little room, the score is kept before its replay", async (t) => {
  const tab = await (await visitor(t)).open(address("sokoban", ONE_PUSH));
  await tab.page.evaluate(() => {
    let size = 0;
    for (let step = 1 << 23; step; step >>= 1) {
      try {
        localStorage.setItem("other", "x".repeat(size + step));
        size += step;
      } catch {
        // Too much; the next step is smaller.
      }
    }
    localStorage.setItem("other", "x".repeat(size - 1200));
  });
  await press(tab, "ArrowRight");
  const scores = await until("the score", () => stored(tab, "scores/sokoban.json"));
  assert.equal(Object.values(scores.tables)[0][0].score, 1);
});

test("the largest Minesweeper is saved, and stays when another run is begun", async (t) => {
  const tab = await (await visitor(t)).open(address("mines", "level=vast"));
  await tab.page.evaluate(() => void window.gridling.command("dig 5 5"));
  await tab.open(address("mines", "level=beginner"));
  await tab.command("flag 1 1");
  await tab.open(address("mines"));
  const saves = Object.entries(await tab.stored()).filter(([key]) => key.includes("/saves/"));
  assert.deepEqual(saves.map(([, text]) => JSON.parse(text).spec.level).sort(), ["beginner", "vast"]);
});

test("a backup brings the scores to another browser", async (t) => {
  const openSettings = async (tab) => {
    for (const at of [
      [30, 27],
      [930, 27],
    ]) {
      await tab.picture();
      await tab.page.mouse.click(...at);
    }
    await tab.picture();
  };
  const tall = { viewport: { width: 1000, height: 900 } };
  const first = await (await visitor(t, tall)).open(address("sokoban", ONE_PUSH));
  await press(first, "ArrowRight");
  await until("the score", () => stored(first, "scores/sokoban.json"));
  await openSettings(first);
  const [download] = await Promise.all([first.page.waitForEvent("download"), first.page.mouse.click(500, 711)]);

  const second = await (await visitor(t, tall)).open(address("sokoban"));
  // Playwright takes a moment to begin catching file dialogs, and misses one that opens before then.
  const choosing = second.page.waitForEvent("filechooser");
  await openSettings(second);
  await second.page.mouse.click(500, 755);
  const chooser = await choosing;
  await Promise.all([second.page.waitForEvent("load"), chooser.setFiles(await download.path())]);
  assert.deepEqual(await stored(second, "scores/sokoban.json"), await stored(first, "scores/sokoban.json"));
});
