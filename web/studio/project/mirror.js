// Keeps the project's folder in a player's memory in step with the project.

/** @typedef {import("./project.js").Bytes} Bytes */

export class Mirror {
  /** @type {Map<string, Bytes>} what the player has */
  files = new Map();

  /**
   * The changes that bring the player up to date, removals first. They are taken as made.
   * @param {Map<string, Bytes>} files
   * @returns {[string, Bytes?][]}
   */
  catchUp(files) {
    /** @type {[string, Bytes?][]} */
    const removed = [...this.files.keys()].filter((path) => !files.has(path)).map((path) => [path]);
    const written = [...files].filter(([path, bytes]) => this.files.get(path) !== bytes);
    this.files = new Map(files);
    return [...removed, ...written];
  }
}

/**
 * @param {import("../../page/bridge.js").Call} call
 * @param {[string, Bytes?][]} changes
 */
export function apply(call, changes) {
  for (const [path, bytes] of changes) call({ project: bytes ? { write: path } : { remove: path } }, bytes);
}
