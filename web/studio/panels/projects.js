// The dialog that names, opens, downloads and deletes projects.

import { chooseFiles } from "../../page/chooser.js";
import { element, phrase, textField } from "../dom.js";
import { deleteProject, listProjects } from "../project/database.js";
import { say } from "../words.js";
import { Dialog, labelled, note } from "./dialog.js";

/** @typedef {import("../studio.js").Studio} Studio */

/**
 * @param {Studio} studio
 * @param {import("../project/database.js").Summary} summary
 */
function showDelete(studio, { id, name }) {
  const dialog = new Dialog();
  const remove = async () => {
    if (studio.workspace.database) await deleteProject(studio.workspace.database, id);
    // Its scores and saves.
    for (const key of Object.keys(localStorage)) if (key.includes(`/project-${id}/`)) localStorage.removeItem(key);
  };
  const buttons = [dialog.action("Delete", remove, true)];
  dialog.show(studio.root, say("Delete {}?", name), [note("This can't be undone.")], buttons);
}

/** @param {string} text an address that ends in a link's fields */
function follow(text) {
  const fragment = text.match(/#(.+)/s)?.[1];
  if (!fragment) throw new Error(say("That is no link from Gridling"));
  location.hash = fragment;
}

/** @param {Studio} studio */
export async function showProjects(studio) {
  const [{ project }, dialog] = [studio, new Dialog()];
  const name = textField({ value: project.name, oninput: () => studio.rename(name.value) });
  const link = textField();
  /** @param {import("../project/database.js").Summary} summary */
  const row = (summary) => {
    const about = element("small", {}, [new Date(summary.changed).toLocaleString(), ...summary.games].join(" · "));
    const open = dialog.action("Open", () => studio.workspace.open(summary, { run: { game: summary.games[0] ?? "" } }));
    const remove = dialog.action("Delete", () => showDelete(studio, summary));
    return element("div", { className: "row project" }, element("div", {}, summary.name, about), open, remove);
  };
  const others = (await listProjects(studio.workspace.database)).filter(({ id }) => id !== project.id);
  const buttons = [
    dialog.action("Download the project", () => studio.download()),
    dialog.action("Open a .gridling file", () => chooseFiles((files) => studio.takeFiles(files), ".gridling")),
    dialog.action("New project", () => studio.workspace.startProject(say("My project"), new Map(), { game: "" })),
  ];
  const followLink = dialog.action("Open", () => follow(link.value));
  dialog.show(studio.root, say("Project"), [
    labelled("Name", name),
    element("div", { className: "row" }, ...buttons),
    element("div", { className: "row link" }, labelled("A friend's link", link), followLink),
    others.length > 0 && element("h3", {}, phrase("Other projects")),
    ...others.map(row),
  ]);
}
