// Edits that a closing tab had no time to put in IndexedDB. They wait in local storage, where a write ends at once.

const PREFIX = "gridling-studio/unstored/";

/**
 * @typedef {object} Note
 * @property {string} database
 * @property {string} tab
 * @property {string} id the project's
 * @property {string} name
 * @property {{ path: string, text: string?, seen: string }[]} files each with the version that it replaces
 */

/**
 * Local storage may be blocked or full.
 * @template T
 * @param {() => T} work
 */
function attempt(work) {
  try {
    return work();
  } catch (error) {
    console.warn(error);
  }
}

/** @param {Note} note */
export function writeNote(note) {
  attempt(() => localStorage.setItem(PREFIX + note.tab, JSON.stringify(note)));
}

/** @param {string} tab */
export function dropNote(tab) {
  attempt(() => localStorage.removeItem(PREFIX + tab));
}

/**
 * @param {string | undefined} database
 * @returns {Note[]}
 */
export function readNotes(database) {
  const read = () =>
    Object.entries(localStorage).flatMap(([key, text]) => (key.startsWith(PREFIX) ? JSON.parse(text) : []));
  return (attempt(read) ?? []).filter((note) => note.database === database);
}
