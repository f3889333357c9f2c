// A gamepad, which the tests stand in for.

import assert from "node:assert/strict";
import { test } from "node:test";

import { address, visitor } from "./support.mjs";

test("a gamepad plays a game and works its pause menu", async (t) => {
  const tab = await (await visitor(t)).open(address("--all", "game=sokoban&level=01-corner"));
  await tab.page.evaluate(() => {
    window.pad = { buttons: [], axes: [0, 0] };
    navigator.getGamepads = () => [window.pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
  const press = async (button) => {
    for (const pressed of [true, false]) {
      await tab.page.evaluate(([at, pressed]) => (window.pad.buttons[at] = { pressed }), [button, pressed]);
      await tab.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    }
    await tab.picture();
  };
  const [A, START, RIGHT] = [0, 9, 15];
  await press(RIGHT);
  assert.equal((await tab.state()).score, 1);
  await press(START);
  assert.equal((await tab.command("state")).status, "paused");
  await press(A);
  assert.equal((await tab.command("state")).status, "playing");
});
