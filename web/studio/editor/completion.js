// Completions and hover text, from api/gridling.lua and from the game's own scripts.

import { syntaxTree } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { api } from "built";

import { element } from "../dom.js";

/** @typedef {import("../../build/api.mjs").Entry} Entry */

/** Lua's own words, by what is typed before them. */
const OF_LUA = {
  "": `and break do else elseif end false for function goto if in local nil not or repeat return then true until while
    assert error ipairs math next pairs pcall print require select setmetatable string table tonumber tostring type`,
  "math.": "abs ceil cos exp floor fmod huge log max maxinteger min mininteger pi sin sqrt tan tointeger type",
  "string.": "byte char find format gmatch gsub len lower match rep reverse sub upper",
  "table.": "concat insert move pack remove sort unpack",
};

/**
 * @param {string} before the line up to a name
 * @returns {string[]} the owners that the name may have, as in `Entry`
 */
function ownersAfter(before) {
  if (before.endsWith(":")) return [":"];
  const table = before.match(/(\w*)\.$/);
  if (table && !before.endsWith("..")) return [table[0]];
  return /(^|[{,])\s*$/.test(before) ? ["", "{"] : [""];
}

/** @param {Entry[]} entries */
function describe(entries) {
  /** @param {Entry} entry */
  const one = ({ owner, name, detail, about }) => {
    const words = about.split("`").map((text, at) => (at % 2 ? element("code", {}, text) : text));
    const heading = (owner === "{" ? "" : owner === ":" ? "Grid:" : owner) + name + detail;
    return element("div", {}, element("b", {}, heading), element("p", {}, ...words));
  };
  return element("div", { className: "api" }, ...entries.slice(0, 3).map(one));
}

/**
 * @param {string[]} owners
 * @param {string} name
 */
function lookUp(owners, name) {
  return api.filter((entry) => entry.name === name && owners.includes(entry.owner));
}

/**
 * @param {EditorState} state
 * @param {number} at
 */
function isInText(state, at) {
  return /comment|string/i.test(syntaxTree(state).resolveInner(at, -1).name);
}

/**
 * @param {() => string[]} scripts those of the file's game
 * @returns {import("@codemirror/autocomplete").CompletionSource}
 */
function completions(scripts) {
  return (context) => {
    const { state, pos } = context;
    const [typed, line] = [context.matchBefore(/\w*/)?.text ?? "", state.doc.lineAt(pos)];
    const from = pos - typed.length;
    const owners = ownersAfter(line.text.slice(0, from - line.from));
    const isMember = owners[0] !== "";
    if (isInText(state, pos) || /^\d/.test(isMember ? owners[0] : typed)) return null;
    if (!typed && !isMember && !context.explicit) return null;
    const sources = isMember ? scripts() : [state.doc.toString()];
    const pattern = isMember ? `${owners[0].replace(".", "\\.")}(\\w+)` : "(?:local|function|,|\\()\\s*([A-Za-z_]\\w*)";
    const used = sources.flatMap((text) => [...text.matchAll(new RegExp(pattern, "g"))].map((match) => match[1]));
    const ofLua = OF_LUA[/** @type {keyof OF_LUA} */ (owners[0])]?.split(/\s+/) ?? [];
    const known = api.filter((entry) => owners.includes(entry.owner));
    const names = new Set([...known.map((entry) => entry.name), ...ofLua, ...used.filter((name) => name !== typed)]);
    const options = [...names].map((label) => {
      const entries = lookUp(owners, label);
      const info = entries.length > 0 ? () => describe(entries) : undefined;
      return { label, info, type: entries[0]?.type ?? "variable", boost: entries[0]?.owner === "{" ? -1 : 0 };
    });
    // A word that is whole needs no list, and Enter must then make a new line.
    const isWhole = names.has(typed) && !context.explicit;
    return isWhole ? null : { from, options };
  };
}

const hover = hoverTooltip(({ state }, at) => {
  const word = state.wordAt(at);
  if (!word || isInText(state, word.to)) return null;
  const line = state.doc.lineAt(at);
  const isKey = /^\s*=[^=]/.test(line.text.slice(word.to - line.from));
  const owners = ownersAfter(line.text.slice(0, word.from - line.from)).filter((owner) => owner !== "{" || isKey);
  const entries = lookUp(owners, state.sliceDoc(word.from, word.to));
  return entries.length > 0 ? { pos: word.from, end: word.to, create: () => ({ dom: describe(entries) }) } : null;
});

/** @param {() => string[]} scripts those of the file's game */
export function apiHelp(scripts) {
  const data = [{ autocomplete: completions(scripts) }];
  return [EditorState.languageData.of(() => data), hover];
}
