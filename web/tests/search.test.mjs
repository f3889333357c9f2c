// Searches in a page, which run in a worker.

import assert from "node:assert/strict";
import { test } from "node:test";

import { address, gridling, until, visitor } from "./support.mjs";

test("the computer answers as it does on a desktop, and frames go on while it thinks", async (t) => {
  const printed = gridling(["console", "four", "--json", "--seed", "5"], "drop 4\n:think hard");
  const wanted = JSON.parse(printed.trim().split("\n").at(-1)).board;
  const tab = await (await visitor(t)).open(address("--all", "game=four&seed=5&set=seat2%3Dhard"));
  await tab.page.keyboard.press("4");
  // Between the person's disc and the computer's, the page gets a turn again and again.
  const { frames, board } = await tab.page.evaluate(async () => {
    for (let frames = 0; ; frames++) {
      await new Promise(requestAnimationFrame);
      const { board, result } = window.gridling.command("state");
      if (result.drops === 2) return { frames, board };
    }
  });
  assert.deepEqual(board, wanted);
  assert.equal(tab.page.workers().length, 1);
  assert.ok(frames > 20, `${frames} frames`);
});

test("Show me plays a puzzle to its end", async (t) => {
  const tab = await (await visitor(t)).open(address("--all", "game=sokoban&level=01-corner"));
  await tab.page.keyboard.press("ArrowDown");
  await tab.page.keyboard.press("Shift+H");
  await until("the win", async () => (await tab.command("state")).status === "won");
  assert.equal((await tab.state()).score, 7);
});
