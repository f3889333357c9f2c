// Every game on a phone, by touch alone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ENDINGS, pointsOf } from "./endings.mjs";
import {
  ACCENT,
  BACKGROUND,
  ON_ITS_SIDE,
  UPRIGHT,
  address,
  cell,
  isCovered,
  middle,
  until,
  visitor,
} from "./support.mjs";

const STEPS = { up: [0, -70], down: [0, 70], left: [-70, 0], right: [70, 0] };
const [TRAY, JEWEL_TRAY, NONOGRAM_FRAME, POTION_GLASS] = [0x1e232e, 0x262c4a, 0x7886a3, 0x9fe4f5];
const PHONES = [
  {
    name: "upright",
    device: UPRIGHT,
    board: [180, 330],
    arrowLeft: [40, 703],
    drop: [290, 656],
    aroundTray: [0, 110, 360, 560],
    pad: (digit, keys) => [180 + 61 * (digit - (keys + 1) / 2), 603],
  },
  {
    name: "on its side",
    device: ON_ITS_SIDE,
    board: [370, 180],
    arrowLeft: [32, 325],
    drop: [656, 279],
    aroundTray: [0, 0, 570, 360],
    pad: (digit) => [32 + 52.5 * ((digit - 1) % 3), 281 + 49 * Math.floor((digit - 1) / 3)],
  },
];

for (const { name, device, board, arrowLeft, drop, aroundTray, pad } of PHONES) {
  const { width, height } = device.viewport;
  const open = async (t, link) => (await visitor(t, device)).open(address("--all", link));

  test(`${name}: the picker fills the screen sharply, and leads to a game`, async (t) => {
    const tab = await open(t, "");
    const pixels = await tab.page.evaluate(() =>
      ["width", "height"].map((side) => document.querySelector("canvas")[side]),
    );
    assert.deepEqual(
      pixels,
      [width, height].map((side) => Math.round(side * device.deviceScaleFactor)),
    );
    const used = await tab.find((red, green, blue) => ((red << 16) | (green << 8) | blue) !== BACKGROUND);
    assert.ok(used.left < 16 && used.right > width - 16 && used.bottom > height - 16, JSON.stringify(used));
    await tab.tap([80, 235]);
    await tab.tap([80, name === "upright" ? 150 : 90]);
    await tab.untilReply("a game of 2048", ({ result }) => result?.best === 2 || result?.best === 4);
  });

  test(`${name}: Minesweeper by tap and long press, to the next game`, async (t) => {
    const tab = await open(t, "game=mines&set=map%3D*.*.");
    const covered = await tab.find(isCovered);
    await tab.touch([[cell(covered, [1, 4], [1, 1])]], () => tab.page.waitForTimeout(1500));
    await tab.untilReply("a flag", ({ result }) => result.flags === 1);
    for (const col of [2, 4]) await tab.tap(cell(covered, [1, 4], [1, col]));
    await tab.untilReply("a win", ({ status }) => status === "won");
    // The panel ignores taps at first, which may have been meant for the board.
    await tab.page.waitForTimeout(3000);
    const button = await tab.find(ACCENT, name === "upright" ? [0, 455, 180, height] : [400, 100, 580, height]);
    assert.ok(button.bottom - button.top >= 42);
    await tab.tap([middle(button)[0], button.bottom - 20]);
    await tab.untilReply("a new game", ({ status }) => status === "playing");
  });

  test(`${name}: a pinch zooms, and digs nothing`, async (t) => {
    const tab = await open(t, "game=mines&set=map%3D" + Array(8).fill("*.......").join("%5Cn"));
    const before = await tab.find(isCovered);
    const [x, y] = middle(before);
    await tab.touch([20, 40, 60].map((reach) => [-reach, reach].map((side) => [x + side, y])));
    await until("a larger board", async () => (await tab.find(isCovered)).pixels > 1.3 * before.pixels);
    assert.equal((await tab.command("state")).board.join(""), "#".repeat(64));
  });

  test(`${name}: Lianliankan by taps`, async (t) => {
    const tab = await open(t, "game=link&set=map%3DAA");
    const tiles = await tab.find(
      (red, green, blue) => red > 200 && green > 200 && blue > 200,
      name === "upright" ? [0, 110, width, 640] : [0, 0, 570, height],
    );
    for (const col of [1, 2]) await tab.tap(cell(tiles, [1, 2], [1, col]));
    await tab.untilReply("a win", ({ status }) => status === "won");
  });

  test(`${name}: Sokoban and 2048 by swipes`, async (t) => {
    const tab = await open(t, "game=sokoban&set=map%3D" + encodeURIComponent("#####\\n#@###\\n# $.#\\n#####"));
    for (const way of ["down", "right"]) await tab.swipe(board, STEPS[way]);
    await tab.untilReply("a win in two moves", ({ status, score }) => status === "won" && score === 2);
    await tab.open(address("--all", "game=2048&set=map%3D11%5Cn.."));
    await tab.swipe(board, STEPS.left);
    await tab.untilReply("a four", ({ result }) => result.board[0][0] === 4);
  });

  test(`${name}: Jewels by a drag`, async (t) => {
    const tab = await open(t, "game=jewels&set=map%3Drrbg%5Cngyrp%5Cnypgo&set=moves%3D1");
    const tray = await tab.find(JEWEL_TRAY);
    await tab.touch([1, 1.5, 2].map((row) => [cell(tray, [3, 4], [row, 3])]));
    await tab.untilReply("a match", ({ status, score }) => status === "won" && score >= 60);
  });

  test(`${name}: a nonogram by a sweep`, async (t) => {
    const tab = await open(t, "game=nonogram&set=map%3D" + encodeURIComponent("####\\n...."));
    const paper = await tab.find(NONOGRAM_FRAME);
    await tab.touch([1, 2.5, 4].map((col) => [cell(paper, [2, 4], [1, col])]));
    await tab.untilReply("a win", ({ status }) => status === "won");
  });

  test(`${name}: Delve by swipes and a tap on the bag, with its gold kept across a reload`, async (t) => {
    const tab = await open(t, "game=delve&set=map%3D" + encodeURIComponent("@$s"));
    for (const turns of [1, 2]) {
      await tab.swipe(board, STEPS.right);
      await tab.untilReply("a turn", ({ result }) => result.turns === turns);
    }
    await tab.tap(middle(await tab.find(POTION_GLASS)));
    await tab.untilReply("the potion drunk", ({ result }) => result.bag.potion === 0);
    const { gold } = await tab.state();
    await tab.open(address("--all", "game=delve"));
    assert.ok(gold > 0);
    assert.equal((await tab.command(":profile")).result.gold, gold);
  });

  for (const [game, ending] of Object.entries(ENDINGS)) {
    test(`${name}: ${game} to its end`, async (t) => {
      const tab = await open(t, `game=${game}&${ending.link}`);
      const tray = await tab.find(TRAY, aroundTray);
      for (const step of ending.steps) {
        const points = Array.isArray(step) ? pointsOf(step, ending, tray) : [pad(step, ending.keys)];
        await tab.touch(points.map((point) => [point]));
        await tab.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      }
      await tab.untilReply("the end", ({ status }) => status !== "playing");
    });
  }

  test(`${name}: Snake by a swipe`, async (t) => {
    const tab = await open(t, "game=snake");
    await tab.swipe(board, STEPS.down);
    await tab.untilReply("the snake go down", ({ board }) => board.findIndex((row) => row.includes("@")) > 1);
  });

  test(`${name}: Blocks by the keys on the screen`, async (t) => {
    const tab = await open(t, "game=blocks&seed=1");
    await tab.touch([[arrowLeft]], () =>
      tab.untilReply("the piece at the wall", ({ board }) => board.some((row) => row[0] !== ".")),
    );
    await tab.tap(drop);
    await tab.untilReply("a piece in the left corner", ({ result }) => result.board.at(-1)[0] !== 0);
  });
}
