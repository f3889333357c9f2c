// Adds, renames, deletes and restores a project's files.

import { chooseFiles } from "../../page/chooser.js";
import { button, element, textField } from "../dom.js";
import { isProjectFile, nameOf, placeFor } from "../project/paths.js";
import { areEqual } from "../project/project.js";
import { say } from "../words.js";
import { Dialog, labelled, note } from "./dialog.js";

/** @typedef {import("../studio.js").Studio} Studio */

/** The host's limit for a picture or a sound. */
const MOST_MEBIBYTES = 32;

/**
 * @param {import("../project/project.js").Project} project
 * @param {string} path
 */
export function checkPath(project, path) {
  if (isProjectFile(path) && !project.clashes(path)) return;
  throw new Error(say("`{}` can't name a file. It needs a plain name under scripts/, levels/ or tests/", path));
}

/** @type {typeof checkPath} */
export function checkNewPath(project, path) {
  checkPath(project, path);
  if (project.files.has(path)) throw new Error(say("{} already exists", path));
}

/**
 * A file that it replaces is kept.
 * @param {Studio} studio
 * @param {File} file
 */
export async function addFile(studio, file) {
  const [{ project }, path] = [studio, placeFor(file.name, studio.game)];
  checkPath(project, path);
  if (file.size > MOST_MEBIBYTES << 20) {
    throw new Error(say("{} is larger than the limit of {} MiB", file.name, `${MOST_MEBIBYTES}`));
  }
  const [bytes, old] = [new Uint8Array(await file.arrayBuffer()), project.files.get(path)];
  if (old && !areEqual(old, bytes)) studio.output.print(say("Kept the old file as {}", project.keepCopy(path, old)));
  project.write(path, bytes);
  studio.output.print(say("Wrote {}", path));
  studio.edit(path);
}

/** @param {Studio} studio */
function showRename(studio) {
  const [{ project, editor }, dialog] = [studio, new Dialog()];
  const [old, field] = [editor.path, textField({ value: editor.path })];
  const rename = () => {
    const path = field.value.trim();
    if (path === old) return;
    checkNewPath(project, path);
    project.write(path, project.files.get(old) ?? null);
    project.write(old, null);
    studio.edit(path);
    studio.loop.followRename(old, path);
  };
  dialog.show(studio.root, say("Rename"), [labelled("Name", field)], [dialog.action("Rename", rename, true)]);
}

/** @param {Studio} studio */
function showDelete({ root, project, editor: { path } }) {
  const dialog = new Dialog();
  const remove = dialog.action("Delete", () => project.write(path, null), true);
  dialog.show(root, say("Delete {}?", nameOf(path)), [note("This can't be undone.")], [remove]);
}

/**
 * The buttons for the file in front, and the function that brings them up to date.
 * @param {Studio} studio
 */
export function fileActions(studio) {
  const restore = button("Restore", () => {
    const { project, editor } = studio;
    project.write(editor.path, project.original.get(editor.path) ?? null);
  });
  const others = [button("Rename", () => showRename(studio)), button("Delete", () => showDelete(studio))];
  const add = button("Add files", () => chooseFiles((files) => studio.takeFiles(files)));
  const update = () => {
    const { project, editor } = studio;
    restore.hidden = !project.original.has(editor.path) || !project.isChanged(editor.path);
    for (const action of others) action.disabled = !editor.path;
  };
  return { dom: element("div", { className: "row" }, add, ...others, restore), update };
}
