// Takes each edit to the running game, and brings back what is wrong with it.

import { Mirror, apply } from "./project/mirror.js";
import { gameOf, partOfRun } from "./project/paths.js";
import { Runner } from "./tools/runner.js";

/**
 * @typedef {import("../page/frames.js").Problem} Problem
 * @typedef {import("../page/frames.js").Run} Run
 */

const PAUSE_IN_TYPING_MS = 800;

export class DesignLoop {
  #mirror = new Mirror();
  #timer = 0;
  /** @type {Set<string>} files stay here until a check finds nothing, so that saving another hides nothing */
  #unchecked = new Set();
  /** @type {Set<string>} the player has them, but has not reloaded */
  #written = new Set();
  /** @type {Run?} one that could not start, and is tried again at each save */
  #wanted = null;
  /** @type {Record<"start" | "run" | "check" | "tool", Problem[]>} */
  #found = { start: [], run: [], check: [], tool: [] };
  /** @type {Run?} the one on screen */
  run = null;

  /**
   * @param {import("../page/main.js").Player} player
   * @param {import("./project/project.js").Project} project
   * @param {(problems: Problem[]) => void} report
   */
  constructor(player, project, report) {
    this.player = player;
    this.project = project;
    this.report = report;
    this.checker = new Runner(player, { print() {} });
    player.call({ project: "clear" });
    apply(player.call, this.#mirror.catchUp(project.files));
    project.listeners.push((_, source) => {
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.save(), source === "editor" ? PAUSE_IN_TYPING_MS : 0);
    });
  }

  close() {
    clearTimeout(this.#timer);
    this.checker.close();
  }

  /** Gives the player the files as they are now, with no reload. */
  sync() {
    const changes = this.#mirror.catchUp(this.project.files);
    apply(this.player.call, changes);
    for (const [path] of changes) this.#written.add(path);
  }

  /** Reloads the run, and checks what has changed. */
  save() {
    clearTimeout(this.#timer);
    this.sync();
    const files = [...this.#written].filter((path) => /^(scripts|levels)\//.test(path));
    this.#written.clear();
    if (files.length === 0) return;
    this.#set({ check: [], tool: [] });
    try {
      if (this.#wanted) this.#start(this.#wanted);
    } catch {
      // Its level or mod is gone by now.
      this.#start({ game: this.#wanted?.game ?? "" });
    }
    this.player.frames.reload(files.map((path) => `/project/${path}`));
    // The edit may have started a timer.
    this.pauseUnlessFocused();
    for (const path of files) this.#unchecked.add(path);
    this.#check().catch(console.warn);
  }

  pauseUnlessFocused() {
    if (this.player.frames.hasFocus()) return;
    this.player.call({ host: "pause_in_sight" });
    this.player.frames.send(null);
  }

  /**
   * It throws if the run names something that does not exist.
   * @param {Run} run
   */
  play(run) {
    this.#wanted = null;
    this.save();
    this.#start(run);
    this.player.frames.send(null, true);
  }

  /**
   * If the run on screen uses the file, it starts again under the new name.
   * @param {string} old
   * @param {string} path
   */
  followRename(old, path) {
    const [{ run }, before, after] = [this, partOfRun(old), partOfRun(path)];
    if (run?.game !== gameOf(old) || !run) return;
    const [, name, number = ""] = run.level?.match(/^(.*?)(:\d+)?$/) ?? [];
    const mods = run.mods?.flatMap((mod) => (before.mods?.includes(mod) ? (after.mods ?? []) : mod));
    if (before.level && before.level === name) this.play({ ...run, level: after.level && after.level + number });
    else if (`${mods}` !== `${run.mods}`) this.play({ ...run, mods });
  }

  /** @param {import("../page/frames.js").Shown} shown */
  follow({ game, run, fault }) {
    this.run = run;
    const isOver = run || game !== this.#wanted?.game;
    if (isOver) this.#wanted = null;
    this.#set({ run: fault ? [fault] : [], ...(isOver && { start: [] }) });
  }

  /** @param {Problem} problem one that a command has printed */
  add(problem) {
    this.#set({ tool: [...this.#found.tool, problem] });
  }

  forgetToolProblems() {
    this.#set({ tool: [] });
  }

  /** @param {Run} run */
  #start(run) {
    const problem = this.player.call({ host: { play: run } }).reply;
    if (problem && !problem.file) throw new Error(problem.message);
    this.#wanted = problem && run;
    this.#set({ start: problem ? [problem] : [] });
  }

  async #check() {
    const files = [...this.#unchecked].map((path) => `/project/${path}`);
    const done = await this.checker.run(this.project, { check_saved: { files, run: this.run } });
    if (done?.reply.length === 0) this.#unchecked.clear();
    if (done) this.#set({ check: done.reply });
  }

  /** @param {Partial<Record<string, Problem[]>>} found */
  #set(found) {
    const list = () =>
      new Map(Object.values(this.#found).flatMap((all) => all.map((one) => [JSON.stringify(one), one])));
    const before = [...list().keys()].join();
    Object.assign(this.#found, found);
    if ([...list().keys()].join() !== before) this.report([...list().values()]);
  }
}
