// Links that carry moves and files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { Designer, WIDE, everythingStored, studioOn } from "./designer.mjs";
import { DESKTOP, address, until, visitor } from "./support.mjs";

const WITH_CLIPBOARD = { ...DESKTOP, permissions: WIDE.permissions };

function linkOf(payload) {
  return `share=1.${gzipSync(JSON.stringify(payload)).toString("base64url")}`;
}

async function copyFromPauseMenu(tab) {
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await tab.chooseInPauseMenu(4);
  return until("a link", () => tab.page.evaluate(() => navigator.clipboard.readText()));
}

test("two people play a game of turns by sending links, and nothing of theirs is stored", async (t) => {
  const [one, other] = [await visitor(t, WITH_CLIPBOARD), await visitor(t, WITH_CLIPBOARD)];
  await one.open(address("four", "set=seat2%3Dperson"));
  await one.page.keyboard.press("4");
  await other.open(await copyFromPauseMenu(one));
  await other.page.keyboard.press("5");
  await one.open(await copyFromPauseMenu(other));
  assert.equal((await one.command("state")).board.at(-1), "...xo..");
  assert.deepEqual(await other.stored(), {});
});

test("a link carries a game and its run, and changes nothing of the reader's until they remix it", async (t) => {
  const sender = await studioOn(t, "boxes");
  await sender.command("new game gems");
  await sender.save(`\nfunction game.points() return 31 end\ngame.title = "<img src=x onerror=alert(1)>"\n`);
  await sender.play("ArrowDown ArrowDown");
  await sender.press("Share");
  await sender.press("Copy link to this move");
  const link = await sender.page.getByLabel("Link", { exact: true }).inputValue();

  const reader = await studioOn(t, "boxes");
  await reader.command("new game gems");
  await reader.paste("\n-- the reader's own");
  await reader.untilStored();
  await reader.tab.open(address("--all"));
  const before = await everythingStored(reader.tab);
  await reader.tab.open(link);
  assert.equal((await reader.tab.state()).score, 31);
  for (const key of "Up Up Right Right Down Right Right Up Down Down".split(" ")) {
    await reader.keys.press(`Arrow${key}`);
  }
  await reader.keys.press("Control+m");
  assert.equal((await reader.tab.command("state")).status, "won");
  await reader.tab.open(link);
  assert.deepEqual(await everythingStored(reader.tab), before);

  await reader.tab.chooseInPauseMenu(5);
  await reader.untilText(/return 31/);
  await reader.press("Project");
  await reader.page.locator(".project").getByRole("button", { name: "Open" }).click();
  await new Designer(reader.tab).untilText(/the reader's own/);
});

test("a bad link is refused with its cause, and the page opens anyway", async (t) => {
  const good = linkOf({ play: "game mines\nseed 1\ndig 1 1\n" });
  const endless = { "scripts/mines/mods/m.lua": "function game.flag() for _ = 1, 3e7 do end end" };
  const tab = await visitor(t);
  for (const [link, cause] of [
    [good.slice(0, -12), /cut short/],
    [good.slice(0, 40) + "AAAA" + good.slice(44), /damaged/],
    [good.replace("=1.", "=2."), /newer Gridling/],
    [linkOf({ play: " ".repeat(3 << 20) }), /too large/],
    [linkOf({ play: "game mines\nfly 1\n" }), /another version/],
    [linkOf({ play: `game mines\nmod m\n${"flag 1 1\n".repeat(1000)}`, texts: endless }), /too long/],
  ]) {
    await tab.open(address("mines", link));
    assert.match(await tab.page.locator("canvas").getAttribute("aria-label"), cause);
    assert.equal((await tab.command("state")).status, "playing");
  }
});
