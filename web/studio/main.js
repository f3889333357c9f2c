// Opens the studio over a page's game, on the right project, and closes it again.

import { readLink, setFragment } from "../page/link.js";
import { showRemix } from "./panels/creating.js";
import { showShare } from "./panels/sharing.js";
import { changesOfLink } from "./project/archives.js";
import { Autosave } from "./project/autosave.js";
import { listProjects, newId, openDatabase } from "./project/database.js";
import { readNotes } from "./project/notes.js";
import { isProjectFile, mainFile } from "./project/paths.js";
import { Project } from "./project/project.js";
import { Studio } from "./studio.js";
import { say, setLanguage } from "./words.js";

/**
 * @typedef {import("../page/frames.js").Run} Run
 * @typedef {import("../page/main.js").Player} Player
 * @typedef {import("./studio.js").View} View
 * @typedef {"open" | { edit?: string, remix?: Run, share?: Run }} Request
 */

const MAY_LOSE = "This project could not be stored. Leave it, and lose your latest work?";

/** All the projects of a page, and the one that is open. */
export class Workspace {
  /** @type {Studio | undefined} */
  studio;

  /**
   * @param {Player} player
   * @param {Map<string, import("./project/project.js").Bytes>} original
   * @param {import("./project/database.js").Database?} database
   */
  constructor(player, original, database) {
    this.player = player;
    this.original = original;
    this.database = database;
    addEventListener("beforeunload", (event) => this.studio?.autosave.hasUnstoredWork() && event.preventDefault());
    for (const name of ["pagehide", "visibilitychange"])
      addEventListener(name, () => this.studio?.autosave.noteUnstored());
    // Some browsers carry no message between tabs that were opened from a disk.
    addEventListener("focus", () => this.studio?.autosave.load());
  }

  /** @param {Player} player */
  static async of(player) {
    const { reply, files } = player.call({ project: "own_files" });
    const original = new Map([...files].filter(([path]) => isProjectFile(path)));
    player.frames.onShown = ({ language }) => setLanguage(language);
    player.frames.send(null, true);
    const database = await openDatabase(reply.game ?? "all");
    for (const note of readNotes(database?.name)) {
      await new Autosave(database, new Project(note.id, note.name, original)).finish(note);
    }
    return new Workspace(player, original, database);
  }

  /**
   * So that a reload comes back to the same place.
   * @param {string} id
   * @param {View} view
   */
  remember(id, view) {
    if (location.protocol !== "about:") history.replaceState({ id, view }, "");
  }

  /**
   * Opens this tab's project, or else the latest that has the game.
   * @param {Run} run its game may be empty
   */
  async openFor(run) {
    const [projects, last] = [await listProjects(this.database), history.state];
    const isPagesOwn = !run.game || this.original.has(mainFile(run.game));
    const summary =
      projects.find(({ id }) => id === last?.id) ??
      projects.find(({ games }) => isPagesOwn || games.includes(run.game)) ??
      projects[0];
    const view = last?.view?.run.game === run.game && !run.level ? last.view : { run };
    if (!run.game) view.run = { game: summary?.games[0] ?? "" };
    await this.open(summary ?? { id: newId(), name: say("My project") }, view);
  }

  /**
   * @param {string} name
   * @param {import("./project/archives.js").Changes} changes
   * @param {Run} run
   */
  startProject(name, changes, run) {
    const path = [...changes.keys()].find((path) => run.mods?.some((mod) => path.endsWith(`/mods/${mod}.lua`)));
    return this.open({ id: newId(), name }, { run, path }, changes);
  }

  /**
   * @param {{ id: string, name: string }} summary
   * @param {View} view
   * @param {import("./project/archives.js").Changes} [changes]
   */
  async open({ id, name }, view, changes = new Map()) {
    if (!(await this.#close())) return;
    const project = new Project(id, name, this.original);
    const autosave = new Autosave(this.database, project);
    await autosave.load();
    for (const [path, bytes] of changes) if (!bytes) project.write(path, null);
    for (const [path, bytes] of changes) if (bytes && !project.clashes(path)) project.write(path, bytes);
    this.studio = new Studio(this, autosave);
    this.studio.open(view);
  }

  async leave() {
    if (!(await this.#close())) return;
    setFragment("");
    this.player.frames.send(null, true);
    this.player.frames.focus();
  }

  /** Returns whether it did. */
  async #close() {
    await this.studio?.autosave.settled();
    if (this.studio?.autosave.hasUnstoredWork() && !confirm(say(MAY_LOSE))) return false;
    await this.studio?.close();
    this.studio = undefined;
    return true;
  }
}

/** @type {Promise<Workspace> | undefined} */
let opening;

/**
 * @param {Player} player
 * @param {Request} request
 */
export async function ask(player, request) {
  const workspace = await (opening ??= Workspace.of(player));
  const { edit = "", remix, share } = request === "open" ? {} : request;
  const asked = remix ?? share;
  const run = asked ? { game: asked.game, level: asked.level, mods: asked.mods, set: asked.set } : { game: edit };
  if (share) return workspace.studio && showShare(workspace.studio, run);
  if (workspace.studio) return;
  const changes = changesOfLink(player.call, readLink().share ?? "");
  await (changes.size > 0 ? workspace.startProject(run.game, changes, run) : workspace.openFor(run));
  const studio = /** @type {Studio | undefined} */ (workspace.studio);
  if (studio && remix && changes.size === 0) showRemix(studio);
}
