// A project: the page's own games, with a person's changes. It knows nothing of storage or of the screen.

import { extension, gameOf, mainFile } from "./paths.js";

/**
 * @typedef {import("../../page/bridge.js").Bytes} Bytes
 * @typedef {"editor" | "tool" | "storage"} Source who made a change
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true });

/**
 * @param {Bytes | null | undefined} one
 * @param {Bytes | null | undefined} other
 */
export function areEqual(one, other) {
  if (!one || !other || one === other) return (one ?? null) === (other ?? null);
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

export class Project {
  /** @type {((path: string, source: Source) => void)[]} */
  listeners = [];

  /**
   * @param {string} id
   * @param {string} name
   * @param {Map<string, Bytes>} original the page's own files
   */
  constructor(id, name, original) {
    this.id = id;
    this.name = name;
    this.original = original;
    /** A file's bytes are replaced, and never changed. */
    this.files = new Map(original);
  }

  /**
   * @param {string} path
   * @returns {string?} null if it is missing, or not UTF-8
   */
  text(path) {
    try {
      return this.files.has(path) ? decoder.decode(this.files.get(path)) : null;
    } catch {
      return null;
    }
  }

  /**
   * @param {string} path
   * @param {Bytes | string | null} contents null removes it
   * @param {Source} [source]
   */
  write(path, contents, source = "tool") {
    const bytes = typeof contents === "string" ? encoder.encode(contents) : contents;
    if (areEqual(bytes, this.files.get(path))) return;
    if (bytes) this.files.set(path, bytes);
    else this.files.delete(path);
    for (const listener of this.listeners) listener(path, source);
  }

  /**
   * Keeps what a file held under `kept/`, where no game reads it.
   * @param {string} path
   * @param {Bytes} bytes
   * @param {string} [mark] goes into its name
   */
  keepCopy(path, bytes, mark = "") {
    const numbered = (/** @type {number} */ number) => `kept/${path.replace(/(\.[^./]*)?$/, `-${mark}${number}$1`)}`;
    let number = 1;
    while (this.files.has(numbered(number))) number += 1;
    this.write(numbered(number), bytes);
    return numbered(number);
  }

  /**
   * Whether `path` would make one name both a file and a folder.
   * @param {string} path
   */
  clashes(path) {
    return [...this.files.keys()].some((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`));
  }

  /** @param {string} path */
  isChanged(path) {
    return !areEqual(this.files.get(path), this.original.get(path));
  }

  /** With those that are removed. */
  changedFiles() {
    return [...new Set([...this.files.keys(), ...this.original.keys()])].filter((path) => this.isChanged(path));
  }

  games() {
    const games = new Set([...this.files.keys()].flatMap((path) => gameOf(path) ?? []));
    return [...games].filter((game) => this.files.has(mainFile(game))).sort();
  }

  changedGames() {
    const changed = new Set(this.changedFiles().map(gameOf));
    return this.games().filter((game) => changed.has(game));
  }

  /**
   * The text of each of a game's scripts.
   * @param {string | undefined} game
   */
  scripts(game) {
    const paths = [...this.files.keys()].filter((path) => path.startsWith(`scripts/${game}/`));
    return paths.filter((path) => extension(path) === "lua").map((path) => this.text(path) ?? "");
  }
}
