// Reads api/gridling.lua, for the editor's completions and hover text.

import { readFileSync } from "node:fs";

/**
 * `owner` is what is typed before the name: `draw.`, or `:` for a method. It is empty for a global, and `{` for a
 * field in a table of options.
 * @typedef {{ owner: string, name: string, type: string, detail: string, about: string }} Entry
 */

/** A Lua type has spaces only inside brackets, or after a colon or a comma. */
const FIELD = /^@field (\w+)\?? ((?:\{.*?\}|<.*?>|\(.*?\)|[:,] |\S)+) ?(.*)/;

/** @param {string} markdown */
function plain(markdown) {
  return markdown.replace(/\[(.*?)\]\(.*?\)/g, "$1");
}

/**
 * @param {string[]} notes the comment lines above `code`, without their dashes
 * @param {string} code
 * @returns {Entry[]}
 */
function entriesOf(notes, code) {
  const about = plain(notes.filter((note) => !note.startsWith("@")).join(" "));
  /** @type {(tag: string) => string[]} */
  const tagged = (tag) => notes.filter((note) => note.startsWith(tag)).map((note) => note.slice(tag.length + 1));
  const [, table, mark, name] = code.match(/^function (\w+)([.:])(\w+)/) ?? [];
  if (name) {
    const parameters = tagged("@param").map((text) => text.replace(" ", ": "));
    const results = tagged("@return").join(", ");
    const detail = `(${parameters.join(", ")})${results && `: ${results}`}`;
    return [{ owner: mark === ":" ? mark : `${table}.`, name, type: "function", detail, about }];
  }
  const global = code.match(/^(\w+) = /)?.[1];
  const owner = global === "Grid" ? ":" : global ? `${global}.` : "{";
  const fields = notes.flatMap((note) => {
    const [, name, detail, about] = note.match(FIELD) ?? [];
    return name ? [{ owner, name, type: "property", detail: `: ${detail}`, about: plain(about) }] : [];
  });
  return global ? [{ owner: "", name: global, type: "namespace", detail: "", about }, ...fields] : fields;
}

export function readApi() {
  const blocks = readFileSync("api/gridling.lua", "utf8").split("\n\n");
  return blocks.flatMap((block) => {
    const lines = block.split("\n");
    const notes = lines.filter((line) => line.startsWith("---")).map((line) => line.slice(3));
    return entriesOf(notes, lines.find((line) => !line.startsWith("--")) ?? "");
  });
}
