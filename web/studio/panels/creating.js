// The dialogs that start something new: a game, a level, a mod, a file or a remix.

import { element, phrase, textField } from "../dom.js";
import { create } from "../tools/commands.js";
import { say } from "../words.js";
import { Dialog, labelled } from "./dialog.js";
import { checkNewPath } from "./file-actions.js";

/**
 * @typedef {import("../studio.js").Studio} Studio
 * @typedef {{ label: string, name?: string, make(name: string): void }} Choice with no `name`, it needs none
 */

const TEMPLATES = {
  moving: "A game of moving about",
  clicking: "A game of clicking",
  dragging: "A game of dragging",
  realtime: "A game in real time",
};

/**
 * @param {string} stem
 * @param {(name: string) => string} pathOf
 * @param {Studio} studio
 */
function freeName(stem, pathOf, { project }) {
  let name = stem;
  for (let number = 2; project.files.has(pathOf(name)); number++) name = `${stem}-${number}`;
  return name;
}

/**
 * @param {Studio} studio
 * @param {string} label
 * @param {string} stem
 * @param {string} like
 * @returns {Choice}
 */
function newGame(studio, label, stem, like) {
  const name = freeName(stem, (name) => `scripts/${name}/game.lua`, studio);
  return { label, name, make: (name) => create(studio, { kind: "game", game: name, name, like }) };
}

/**
 * @param {Studio} studio
 * @returns {Choice[]}
 */
function modAndCopy(studio) {
  const [game, level] = [studio.game, studio.run?.level];
  const name = freeName("remix", (name) => `scripts/${game}/mods/${name}.lua`, studio);
  return [
    { label: "A mod of this game", name, make: (name) => create(studio, { kind: "mod", game, name, level }) },
    newGame(studio, "A copy of this game", `my-${game}`, game),
  ];
}

/**
 * @param {Studio} studio
 * @param {string} title
 * @param {Choice[]} choices
 */
function offer(studio, title, choices) {
  const [dialog, field] = [new Dialog(), textField({ autofocus: true })];
  let chosen = choices[0];
  /** @param {Choice} choice */
  const choose = (choice) => {
    chosen = choice;
    Object.assign(field, { value: choice.name ?? "", disabled: !choice.name });
  };
  const radios = choices.map((choice) => {
    const checked = choice === chosen;
    const radio = element("input", { type: "radio", name: "kind", checked, onchange: () => choose(choice) });
    return element("label", { className: "choice" }, radio, phrase(choice.label));
  });
  choose(chosen);
  const make = () => {
    chosen.make(field.value.trim());
    dialog.close();
    studio.showCode();
  };
  dialog.show(studio.root, title, [...radios, labelled("Name", field)], [dialog.action("Start", make, true)]);
  field.select();
}

/** @param {Studio} studio */
export function showNew(studio) {
  const { game, project } = studio;
  const level = freeName("new-level", (name) => `levels/${game}/${name}.toml`, studio);
  /** @param {string} path */
  const makeFile = (path) => {
    checkNewPath(project, path);
    project.write(path, "");
    studio.edit(path);
  };
  offer(studio, say("New"), [
    ...Object.entries(TEMPLATES).map(([like, label]) => newGame(studio, label, "my-game", like)),
    { label: "A level for this game", name: level, make: (name) => create(studio, { kind: "level", game, name }) },
    ...modAndCopy(studio),
    { label: "An empty file", name: `scripts/${game}/new.lua`, make: makeFile },
  ]);
}

/** @param {Studio} studio */
export function showRemix(studio) {
  offer(studio, say("Remix {}", studio.game), [...modAndCopy(studio), { label: "Edit the game itself", make() {} }]);
}
