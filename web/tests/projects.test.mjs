// Work in the studio is never lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Designer, WIDE, studioOn } from "./designer.mjs";
import { address, gridling, until } from "./support.mjs";

test("what is typed lasts through a reload and a crash, with no save", async (t) => {
  const studio = await studioOn(t, "boxes");
  await studio.paste("\n");
  await studio.keys.type("-- one");
  await studio.tab.reload();
  assert.match(await studio.text(), /-- one$/);
  await studio.keys.type(" two");
  await studio.untilStored();
  const tab = await studio.tab.another();
  await Promise.all([studio.page.waitForEvent("crash"), studio.page.goto("chrome://crash").catch(() => {})]);
  assert.match(await new Designer(await tab.open(address("--all", "edit=boxes"))).text(), /-- one two$/);
});

test("two tabs show each other's edits, and where they can't, both versions are kept", async (t) => {
  const first = await studioOn(t, "boxes");
  await first.paste("\n-- first");
  await first.untilStored();
  const second = new Designer(await (await first.tab.another()).open(address("--all", "edit=boxes")));
  await second.paste("\n-- second");
  await first.untilText(/-- first\n-- second$/);

  await second.page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await second.paste("\n-- unheard");
  await second.untilStored();
  await first.paste("\n-- later");
  const copy = /kept\/scripts\/boxes\/game-\w+-1\.lua/;
  await first.see(copy);
  await first.open((await first.page.locator(".log").innerText()).match(copy)[0]);
  assert.match(await first.text(), /-- unheard$/);
  await second.untilText(/-- second\n-- later$/);
});

test("a bundled file that is renamed while it is played goes on, and the old one can be restored", async (t) => {
  const studio = await studioOn(t, "sokoban");
  await studio.open("levels/sokoban/01-corner.toml");
  await studio.press("Play");
  await studio.press("Rename");
  await studio.page.locator("dialog input").fill("levels/sokoban/mine.toml");
  await studio.page.keyboard.press("Enter");
  await studio.see("01-corner.toml Restore", ".files");
  await studio.page.waitForTimeout(500);
  assert.doesNotMatch(await studio.page.locator(".output").innerText(), /unknown level/);
  await studio.press("01-corner.toml Restore");
  await studio.untilText(/map/);
});

test("with storage blocked or full it says so, and the download has the work", async (t) => {
  const blocked = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("no", "SecurityError");
    };
  };
  const full = () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("no", "QuotaExceededError");
    };
  };
  for (const [warning, before] of Object.entries({ "blocks storage": blocked, "storage is full": full })) {
    const studio = await studioOn(t, "boxes", WIDE, before);
    await studio.paste("\nlocal start = game.start function game.start() start() state.score = 9 end");
    await studio.see(warning, ".alert");
    const file = await studio.download(() => studio.press("Download the project"), "kept.gridling");
    assert.equal(JSON.parse(gridling(["console", file, "--json"])).score, 9);
  }
});

test("a project goes out and comes in as an archive, even while its game is broken", async (t) => {
  const first = await studioOn(t, "boxes");
  await first.command("new game 宝石");
  await first.save("\nnot Lua <b>");
  await first.press("Project");
  await first.page.getByLabel("Name").fill("<img src=x onerror=alert(1)>");
  const file = await first.download(() => first.press("Download the project"), "broken.gridling");

  const second = await studioOn(t, "snake");
  await second.paste("\n-- mine");
  await second.drop("broken.gridling", readFileSync(file));
  await second.see(/scripts\/宝石\/game\.lua:\d+/, ".problems");
  await second.see("<img src=x onerror=alert(1)>", "header");
  await second.save((await second.text()).replace("not Lua <b>", ""), true);
  await second.press("Test");
  await second.see("1 passed, 0 failed");
  await until("the mended game", async () => (await second.tab.command("state")).ok);

  await second.press("Project");
  await second.page.locator(".project").getByRole("button", { name: "Open" }).click();
  await second.page
    .getByRole("tab", { name: "game.lua" })
    .and(second.page.getByTitle("scripts/snake/game.lua"))
    .waitFor();
  await second.untilText(/-- mine$/);
  await second.drop("bad.gridling", Buffer.from("no zip"));
  await second.see("bad.gridling: is damaged");
});

test("a project of format 1 opens", async (t) => {
  const studio = await studioOn(t, "boxes");
  const stored = JSON.parse(readFileSync("tests/samples/format-1/studio.json", "utf8"));
  await studio.page.evaluate(async ({ projects, files }) => {
    const database = await new Promise(
      (give) => (indexedDB.open("gridling-studio/all").onsuccess = (event) => give(event.target.result)),
    );
    const transaction = database.transaction(["projects", "files"], "readwrite");
    for (const project of projects) transaction.objectStore("projects").put(project);
    for (const file of files) {
      transaction.objectStore("files").put({ ...file, bytes: file.bytes && new TextEncoder().encode(file.bytes) });
    }
    await new Promise((done) => (transaction.oncomplete = done));
  }, stored);
  await studio.tab.open(address("--all", "edit=count"));
  assert.equal((await studio.tab.command("go")).score, 1);
  await studio.command("play boxes --level 1-tiny");
  await studio.see("unknown level `1-tiny`");
});
