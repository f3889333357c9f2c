// Reads a command line of the manual, such as `gridling play gems --level maze`.

import { say } from "../words.js";

const SWITCHES = ["all", "json", "solve", "studio"];

/**
 * @typedef {object} Arguments
 * @property {string[]} words
 * @property {Record<string, string[]>} flags each value that a flag was given
 */

/**
 * @param {string} line
 * @returns {Arguments}
 */
export function parse(line) {
  const quoted = line.match(/#.*|(?:[^\s"']|"[^"]*"|'[^']*'|["'])+/g)?.filter((word) => !word.startsWith("#")) ?? [];
  const rest = quoted.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  if (rest[0] === "gridling") rest.shift();
  /** @type {Arguments} */
  const { words, flags } = { words: [], flags: Object.create(null) };
  for (let word; (word = rest.shift()) !== undefined;) {
    const [, flag, joined] = word.match(/^--([^=]+)(?:=(.*))?$/s) ?? [];
    if (!flag) {
      words.push(word);
      continue;
    }
    const value = SWITCHES.includes(flag) ? "" : (joined ?? rest.shift());
    if (value === undefined) throw new Error(say("`{}` needs a value after it", word));
    (flags[flag] ??= []).push(value);
  }
  return { words, flags };
}

/**
 * The run that `--level`, `--mod`, `--seed` and `--set` choose.
 * @param {string} game
 * @param {Arguments["flags"]} flags
 * @returns {import("../../page/frames.js").Run}
 */
export function runOf(game, { level, mod = [], seed, set = [] }) {
  const pairs = set.map((pair) => pair.match(/^(.*?)=(.*)$/s)?.slice(1));
  if (pairs.some((pair) => !pair)) throw new Error(say("The form is --set KEY=VALUE"));
  return { game, level: level?.at(-1), mods: mod, seed: seed?.at(-1), set: pairs.filter((pair) => !!pair) };
}
