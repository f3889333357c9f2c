// A project as a `.gridling` archive, and the files that an archive or a link brings.

import { gameOf, isProjectFile } from "./paths.js";

/**
 * @typedef {import("../../page/bridge.js").Call} Call
 * @typedef {Map<string, import("./project.js").Bytes?>} Changes null removes a file
 */

/**
 * Nothing is checked, so that work in any state can be kept. It has each game that is changed, and `game`.
 * @param {Call} call of a player whose folder holds the project
 * @param {import("./project.js").Project} project
 * @param {string} game
 */
export function pack(call, project, game) {
  const changed = new Set(project.changedFiles().map(gameOf));
  const playable = project.changedGames();
  if (playable.length === 0) playable.push(project.games().includes(game) ? game : project.games()[0]);
  const games = new Set([...changed, ...playable, undefined]);
  const paths = [...project.files.keys()].filter((path) => games.has(gameOf(path)));
  // An archive's reader passes over the names that the painter gives its copies.
  const files = paths.map((path) => [/(\.(replaced|unsaved)-\d+|~)$/.test(path) ? `kept/${path}.txt` : path, path]);
  const cover = { title: project.name, game: playable.length === 1 ? playable[0] : null };
  return call({ project: { pack: [cover, files] } }).data;
}

/**
 * @param {Call} call
 * @param {File} file
 * @param {string[]} original the page's own files, of which the archive's games keep none
 * @returns {Promise<{ name: string, game: string | undefined, changes: Changes }>}
 */
export async function unpack(call, file, original) {
  const { reply, files } = call({ project: { unpack: file.name } }, new Uint8Array(await file.arrayBuffer()));
  const own = [...files].filter(([path]) => isProjectFile(path));
  const games = new Set(own.flatMap(([path]) => gameOf(path) ?? []));
  /** @type {Changes} */
  const removed = new Map(original.filter((path) => games.has(gameOf(path) ?? "")).map((path) => [path, null]));
  return { name: reply.title || file.name, game: reply.game ?? [...games][0], changes: new Map([...removed, ...own]) };
}

/**
 * @param {Call} call
 * @param {string} share what follows `share=`
 * @returns {Changes} none if the link is refused
 */
export function changesOfLink(call, share) {
  try {
    const { reply, files } = call({ project: { link_files: share } });
    return new Map([...reply.map((/** @type {string} */ path) => [path, null]), ...files]);
  } catch {
    return new Map();
  }
}
