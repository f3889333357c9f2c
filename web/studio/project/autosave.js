// Stores each change to a project at once, and takes in those of other tabs.

import { askToLast } from "../../page/storage.js";
import { filesOf, newId } from "./database.js";
import { dropNote, writeNote } from "./notes.js";
import { gameOf, partOfRun } from "./paths.js";
import { areEqual } from "./project.js";

/** @typedef {"stored" | "storing" | "blocked" | "full" | "failed"} Status */

export class Autosave {
  #tab = newId();
  #channel = new BroadcastChannel("gridling-studio");
  /** @type {Set<string>} */
  #waiting = new Set();
  /** @type {Set<string>} those of the write that is under way */
  #writing = new Set();
  /** @type {Map<string, string>} the version of each stored file that this tab has seen */
  #seen = new Map();
  /** Reads and writes take turns. */
  #queue = Promise.resolve();
  #isQueued = false;
  /** @type {Status} */
  status = "stored";
  /** Whether the project has been downloaded since its last change. */
  isDownloaded = false;
  onStatus = () => {};
  /** @type {(path: string, copy: string) => void} */
  onConflict = () => {};

  /**
   * @param {import("./database.js").Database?} database
   * @param {import("./project.js").Project} project
   */
  constructor(database, project) {
    this.database = database;
    this.project = project;
    if (!database) this.status = "blocked";
    project.listeners.push((path, source) => source === "storage" || this.store(path));
    this.#channel.onmessage = ({ data }) => data.project === project.id && this.load(data.paths);
  }

  /** Whether closing the tab would lose something. */
  hasUnstoredWork() {
    return !this.isDownloaded && !["stored", "storing"].includes(this.status) && this.#waiting.size > 0;
  }

  /** The page may be gone before a write ends, so what is not yet stored is noted in a way that takes no waiting. */
  noteUnstored() {
    const { project } = this;
    const paths = [...this.#waiting, ...this.#writing];
    const texts = paths.filter((path) => !project.files.has(path) || project.text(path) !== null);
    if (!this.database || texts.length === 0) return;
    const files = texts.map((path) => ({ path, text: project.text(path), seen: this.#seen.get(path) ?? "" }));
    writeNote({ database: this.database.name, tab: this.#tab, id: project.id, name: project.name, files });
  }

  /**
   * Ends the write that a closed tab noted, as that tab would have.
   * @param {import("./notes.js").Note} note
   */
  async finish({ tab, files }) {
    await this.load();
    this.#tab = tab;
    for (const { path, text, seen } of files) {
      this.#seen.set(path, seen);
      this.project.write(path, text);
    }
    this.store();
    await this.close();
  }

  /** Ends when all that was asked for so far is done. */
  settled() {
    return this.#queue;
  }

  async close() {
    await this.#queue;
    this.#channel.close();
  }

  /** @param {string} [path] with none, only the project's name is stored */
  store(path) {
    if (path) this.#waiting.add(path);
    this.isDownloaded = false;
    const { database } = this;
    if (!database || this.#isQueued) return;
    this.#isQueued = true;
    if (this.status === "stored") this.#setStatus("storing");
    this.#queue = this.#queue.then(() => this.#flush(database));
  }

  /**
   * Takes in what is stored.
   * @param {string[]} [paths] by default, every file
   */
  load(paths) {
    const { database, project } = this;
    const read = async () => {
      if (!database) return;
      const some = paths?.map((path) => database.get("files", [project.id, path]));
      for (const file of await (some ? Promise.all(some) : database.getAll("files", filesOf(project.id)))) {
        if (!file || this.#waiting.has(file.path) || this.#seen.get(file.path) === file.version) continue;
        this.#seen.set(file.path, file.version);
        project.write(file.path, file.bytes, "storage");
      }
      project.name = (await database.get("projects", project.id))?.name ?? project.name;
    };
    return (this.#queue = this.#queue.then(read).catch(console.warn));
  }

  /** @param {Status} status */
  #setStatus(status) {
    this.status = status;
    this.onStatus();
  }

  /** @param {import("./database.js").Database} database */
  async #flush(database) {
    const paths = (this.#writing = new Set(this.#waiting));
    this.#waiting.clear();
    this.#isQueued = false;
    try {
      await this.#write(database, paths).finally(() => (this.#writing = new Set()));
      if (!this.#isQueued) dropNote(this.#tab);
      this.#channel.postMessage({ project: this.project.id, paths: [...paths] });
      this.#setStatus(this.#isQueued ? "storing" : "stored");
      askToLast();
    } catch (error) {
      console.warn(error);
      for (const path of paths) this.#waiting.add(path);
      this.#setStatus(error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "failed");
    }
  }

  /**
   * In one transaction, so that a crash leaves all of it or none.
   * @param {import("./database.js").Database} database
   * @param {Set<string>} paths
   */
  async #write(database, paths) {
    const { project } = this;
    const transaction = database.transaction(["projects", "files"], "readwrite");
    const [projects, files] = [transaction.objectStore("projects"), transaction.objectStore("files")];
    /** @type {Map<string, string>} */
    const versions = new Map();
    const work = async () => {
      // Another tab may have deleted the project.
      if (!(await projects.getKey(project.id))) for (const path of project.changedFiles()) paths.add(path);
      const companions = this.#companions(paths);
      for (const path of [...paths, ...companions]) {
        const [old, bytes] = [await files.get([project.id, path]), project.files.get(path) ?? null];
        if (old && companions.has(path)) continue;
        const isUnseen = old && old.writer !== this.#tab && old.version !== this.#seen.get(path);
        if (isUnseen && old.bytes && !areEqual(old.bytes, bytes)) {
          // Named after the version, so that two tabs never keep different texts under one name.
          const copy = project.keepCopy(path, old.bytes, `${old.version.slice(0, 6)}-`);
          versions.set(copy, old.version);
          await files.put({ ...old, path: copy, writer: this.#tab });
          this.onConflict(path, copy);
        }
        const version = newId();
        versions.set(path, version);
        await files.put({ project: project.id, path, bytes, version, writer: this.#tab });
      }
      await projects.put({ id: project.id, name: project.name, changed: Date.now(), games: project.changedGames() });
    };
    // A request of an aborted transaction says only that it was aborted, and the transaction says why.
    const outcomes = await Promise.allSettled([transaction.done, work()]);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    for (const [path, version] of versions) this.#seen.set(path, version);
  }

  /**
   * A changed script is stored with the rest of its game's, so that it still works in a newer page.
   * @param {Set<string>} paths
   */
  #companions(paths) {
    const isScript = (/** @type {string} */ path) => path.startsWith("scripts/") && !partOfRun(path).mods;
    const games = new Set([...paths].filter(isScript).flatMap((path) => gameOf(path) ?? []));
    const isCompanion = (/** @type {string} */ path) => isScript(path) && games.has(gameOf(path) ?? "");
    const unstored = [...this.project.original.keys()].filter((path) => !paths.has(path) && !this.#seen.has(path));
    return new Set(unstored.filter(isCompanion));
  }
}
