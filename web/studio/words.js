// The studio's phrases in the player's language.

import zh from "./zh.json" with { type: "json" };

/** @type {Record<string, Record<string, string>>} */
const TRANSLATIONS = { zh };
/** @type {Record<string, string>} */
export let phrases = {};

/** @param {string} code such as `en` */
export function setLanguage(code) {
  phrases = TRANSLATIONS[code] ?? {};
}

/**
 * @param {string} english
 * @param {string[]} parts what fills each `{}`
 */
export function say(english, ...parts) {
  return (phrases[english] ?? english).replaceAll("{}", () => parts.shift() ?? "");
}
