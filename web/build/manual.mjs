// The manual as HTML, for the studio.

import { readFileSync, readdirSync } from "node:fs";

import { Marked } from "marked";

const GUIDES = [
  "tutorial",
  "studio",
  "cookbook",
  "api",
  "boards",
  "logic",
  "levels-and-mods",
  "search",
  "sharing",
  "formats",
];
export const PAGES = [...GUIDES, "playing"]
  .map((name) => `${name}.md`)
  .concat(readdirSync("docs/games").map((file) => `games/${file}`));

/** @param {string} text */
export function escape(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

export function readManual() {
  const marked = new Marked({ renderer: { html: ({ text }) => (text.startsWith("<!--") ? "" : escape(text)) } });
  /** @param {string} page */
  const read = (page) => {
    const text = readFileSync(`docs/${page}`, "utf8");
    return { title: text.match(/^# (.*)/m)?.[1] ?? page, html: marked.parse(text, { async: false }) };
  };
  return Object.fromEntries(PAGES.map((page) => [page, read(page)]));
}
