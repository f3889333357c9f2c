// Every play file gives the same replies in the page as in the console.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { address, gridling, visitor } from "./support.mjs";

const HEADER = /^(game|level|mod|seed|set) (.*)$/;
const plays = readdirSync("tests/plays", { recursive: true }).filter((file) => file.endsWith(".play"));

/** The header's fields as a link and a command line both take them, and the commands. */
function read(file) {
  const lines = readFileSync(`tests/plays/${file}`, "utf8").split("\n");
  const unquoted = (value) => value.replace(/^(\w+=)(".*")$/, (_, key, text) => key + JSON.parse(text));
  const fields = lines.filter((line) => HEADER.test(line)).map((line) => line.match(HEADER).slice(1));
  if (!fields.some(([name]) => name === "seed")) fields.push(["seed", "0"]);
  const commands = lines.filter((line) => line && !HEADER.test(line) && !/^(#|expect |profile )/.test(line));
  // Both keep the profile from one file to the next, so each file of a game that has one starts by setting it.
  const profile = lines.find((line) => line.startsWith("profile "));
  if (profile) commands.unshift(`:${profile}`, "restart");
  return { fields: fields.map(([name, value]) => [name, unquoted(value)]), commands: [...commands, "state"] };
}

test("the bundled games' play files", async (t) => {
  assert.equal(new Set(plays.map((file) => file.split("/")[0])).size, readdirSync("scripts").length - 1);
  // Nobody looks at these frames, and small ones are quick to paint.
  const tab = await visitor(t, { viewport: { width: 320, height: 460 } });
  for (const file of plays) {
    const { fields, commands } = read(file);
    const flags = fields.flatMap(([name, value]) => (name === "game" ? [value] : [`--${name}`, value]));
    const printed = gridling(["console", "--json", ...flags], commands.join("\n"))
      .trim()
      .split("\n");
    await tab.open(address("--all", new URLSearchParams(fields).toString()));
    // Frames pass before the first command and after each, and must change nothing.
    const replies = await tab.page.evaluate(async (commands) => {
      const replies = [];
      for (const line of commands) {
        if (replies.length < 20) await new Promise(requestAnimationFrame);
        replies.push(window.gridling.command(line));
      }
      return replies;
    }, commands);
    assert.deepEqual(
      replies,
      printed.slice(1).map((line) => JSON.parse(line)),
      file,
    );
  }
});
