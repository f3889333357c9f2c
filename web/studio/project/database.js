// Projects in the browser's IndexedDB. docs/studio.md describes the format.

import { openDB } from "idb";

const FORMAT = 1;

/**
 * @typedef {{ id: string, name: string, changed: number, games: string[] }} Summary
 * @typedef {object} StoredFile
 * @property {string} project
 * @property {string} path
 * @property {import("../../page/bridge.js").Bytes?} bytes null for one of the page's own files that is removed
 * @property {string} version new with each write
 * @property {string} writer the tab that wrote it
 *
 * @typedef {object} Schema
 * @property {{ key: string, value: Summary }} projects
 * @property {{ key: string[], value: StoredFile }} files
 *
 * @typedef {import("idb").IDBPDatabase<Schema>} Database
 */

/**
 * @param {string} name tells apart the pages of different games on one site
 * @returns {Promise<Database?>} null where the browser blocks storage
 */
export async function openDatabase(name) {
  /** @param {Database} database */
  const upgrade = (database) => {
    database.createObjectStore("projects", { keyPath: "id" });
    database.createObjectStore("files", { keyPath: ["project", "path"] });
  };
  try {
    return await openDB(`gridling-studio/${name}`, FORMAT, { upgrade });
  } catch (error) {
    console.warn(error);
    return null;
  }
}

/** @param {string} project */
export function filesOf(project) {
  // An array sorts after every string.
  return IDBKeyRange.bound([project], [project, []]);
}

/**
 * The latest first.
 * @param {Database?} database
 */
export async function listProjects(database) {
  return ((await database?.getAll("projects")) ?? []).sort((one, other) => other.changed - one.changed);
}

/**
 * @param {Database} database
 * @param {string} id
 */
export async function deleteProject(database, id) {
  const transaction = database.transaction(["projects", "files"], "readwrite");
  transaction.objectStore("projects").delete(id);
  transaction.objectStore("files").delete(filesOf(id));
  await transaction.done;
}

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
