// The studio with one project open. It joins the project, the editor, the running game and the panels.

import { messageOf } from "../page/bridge.js";
import { setFragment } from "../page/link.js";
import { download } from "../page/storage.js";
import { DesignLoop } from "./design-loop.js";
import { translate } from "./dom.js";
import { Editor } from "./editor/editor.js";
import { addFile, checkPath, fileActions } from "./panels/file-actions.js";
import { FileList } from "./panels/files.js";
import { Layout } from "./panels/layout.js";
import { manualPanel } from "./panels/manual.js";
import { Output, problemIn } from "./panels/output.js";
import { toolbar } from "./panels/toolbar.js";
import { pack, unpack } from "./project/archives.js";
import { extension, gameOf, isProjectFile, mainFile } from "./project/paths.js";
import { runCommand } from "./tools/commands.js";
import { Runner } from "./tools/runner.js";
import { say, setLanguage } from "./words.js";

/**
 * @typedef {import("../page/frames.js").Run} Run
 * @typedef {{ run: Run, tabs?: string[], path?: string }} View what is open
 */

export class Studio {
  game = "";
  #isDark = true;
  #isRedrawDue = false;

  /**
   * @param {import("./main.js").Workspace} workspace
   * @param {import("./project/autosave.js").Autosave} autosave
   */
  constructor(workspace, autosave) {
    const [{ player }, { project }] = [workspace, autosave];
    this.workspace = workspace;
    this.player = player;
    this.project = project;
    this.autosave = autosave;
    const go = (/** @type {string} */ path, /** @type {number?} */ line = null) => (
      this.edit(path, line),
      this.showCode()
    );
    this.editor = new Editor(project, (names) => this.#colours(names));
    this.output = new Output({ go, run: (line) => this.command(line), stop: () => this.runner.stop() });
    this.runner = new Runner(player, { print: (line) => this.#printOfTool(line), changed: this.#takeWritten });
    this.loop = new DesignLoop(player, project, (problems) => {
      this.editor.mark(problems);
      this.output.showProblems(problems);
    });
    this.fileActions = fileActions(this);
    this.files = new FileList(this, go, this.fileActions.dom);
    const manual = manualPanel({
      run: (lines) => this.command(...lines),
      write: (path, text, isContinued) => this.attempt(() => this.#writeExample(path, text, isContinued)),
    });
    this.layout = new Layout({
      tools: toolbar(this),
      sides: [this.files.dom, manual],
      chooseGame: (game) => this.attempt(() => (this.play({ game }), this.edit(mainFile(game)))),
      choosePane: (pane) => (pane === "game" ? this.showGame() : this.layout.show(pane)),
      download: () => this.attempt(() => this.download()),
    });
    this.root = this.layout.root;
    this.layout.code.append(this.editor.dom, this.output.dom);
    this.#listen();
  }

  /** The run on screen. */
  get run() {
    return this.loop.run;
  }

  /** @param {View} view */
  open({ run, tabs = [], path }) {
    const [{ player, project }, games] = [this, this.project.games()];
    document.body.append(this.root);
    this.layout.game.append(player.frames.canvas);
    this.game = games.find((game) => game.toLowerCase() === run.game.toLowerCase()) ?? games[0] ?? "";
    if (run.game && this.game.toLowerCase() !== run.game.toLowerCase()) {
      this.output.print(say("This project has no game `{}`", run.game), "fault");
    }
    player.start({ project: `project-${project.id}`, link: { game: this.game || null } });
    try {
      this.play(this.game === run.game ? run : { game: this.game });
    } catch {
      this.attempt(() => this.play({ game: this.game }));
    }
    for (const tab of [...tabs, path ?? mainFile(this.game)]) this.edit(tab);
    translate(this.root);
    this.#redraw();
  }

  async close() {
    this.player.start({});
    this.loop.close();
    this.runner.close();
    this.editor.destroy();
    Object.assign(this.player.listener, { print: console.warn, changed: undefined });
    this.player.frames.onShown = () => {};
    document.body.prepend(this.player.frames.canvas);
    this.root.remove();
    await this.autosave.close();
  }

  /**
   * Shows what `work` throws.
   * @param {() => unknown} work
   */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      this.output.print(messageOf(error), "fault");
      this.layout.show("code");
    }
  }

  /** @param {string[]} lines each runs once the one before it has ended well */
  command(...lines) {
    return this.attempt(async () => {
      for (const line of lines) {
        this.output.print(line, "command");
        await runCommand(this, line);
      }
    });
  }

  /** @param {unknown} tool as `tools.rs` takes it */
  async runTool(tool) {
    this.loop.forgetToolProblems();
    this.layout.show("code");
    const running = this.runner.run(this.project, tool);
    this.output.stop.hidden = false;
    const done = await running.finally(() => (this.output.stop.hidden = !this.runner.isBusy));
    if (!done) this.output.print(say("Stopped"));
    return done;
  }

  /** @param {Run} run */
  play(run) {
    this.loop.play(run);
    this.loop.pauseUnlessFocused();
  }

  /** @param {Run} run */
  playOnScreen(run) {
    this.loop.play(run);
    this.showGame();
  }

  /**
   * @param {string} path
   * @param {number?} [line]
   */
  edit(path, line) {
    this.editor.open(path, line);
  }

  showCode() {
    this.layout.show("code");
    this.editor.focus();
  }

  showGame() {
    this.loop.save();
    this.layout.show("game");
    this.player.frames.focus();
  }

  /** @param {string} name */
  rename(name) {
    this.project.name = name.trim() || say("My project");
    this.autosave.store();
  }

  download() {
    this.loop.sync();
    download(`${this.project.name}.gridling`, pack(this.player.call, this.project, this.game));
    this.autosave.isDownloaded = true;
  }

  /** @param {File[]} files an archive becomes a new project, and any other joins this game */
  async takeFiles(files) {
    for (const file of files) {
      await this.attempt(async () => {
        if (extension(file.name) !== "gridling") return addFile(this, file);
        const { name, game, changes } = await unpack(this.player.call, file, [...this.project.original.keys()]);
        await this.workspace.startProject(name, changes, { game: game ?? "" });
      });
    }
  }

  #listen() {
    const { root, player, project, autosave, editor } = this;
    project.listeners.push((path, source) => {
      // The player may be in the middle of a call, and the editor may need to call it.
      if (source !== "editor") queueMicrotask(() => editor.follow(path));
      this.#redrawSoon();
    });
    editor.onSwitch = autosave.onStatus = () => this.#redrawSoon();
    autosave.onConflict = (path, copy) => {
      this.output.print(say("Another tab changed {} too. Its version is kept as {}", path, copy), "fault");
    };
    player.frames.onShown = (shown) => this.#follow(shown);
    // The list of problems has those that name a line.
    const print = (/** @type {string} */ line) => problemIn(line) || this.output.print(line);
    Object.assign(player.listener, { print, changed: this.#takeWritten });
    root.addEventListener("focusin", ({ target }) => {
      if (target === player.frames.canvas) this.loop.save();
      else this.loop.pauseUnlessFocused();
    });
    root.addEventListener("keydown", (event) => this.#takeKey(event), true);
    root.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    /** @param {DragEvent} event */
    const drop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      this.takeFiles([...event.dataTransfer.files]);
    };
    root.addEventListener("drop", drop, true);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const isOnGame = this.player.frames.hasFocus();
    /** @type {Record<string, (() => void) | false>} */
    const keys = {
      // On the game, Ctrl+S is the map painter's.
      s: !isOnGame && (() => this.loop.save()),
      e: () => (isOnGame ? this.showCode() : this.showGame()),
      F: () => (this.layout.show("files"), this.files.search.focus()),
    };
    const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    const work = (event.ctrlKey || event.metaKey) && letter.length === 1 && keys[letter];
    if (!work) return;
    event.preventDefault();
    event.stopPropagation();
    work();
  }

  /** @type {(path: string, bytes: import("./project/project.js").Bytes?) => void} */
  #takeWritten = (path, bytes) => {
    if (isProjectFile(path)) this.project.write(path, bytes);
  };

  /** @param {string} line */
  #printOfTool(line) {
    const problem = problemIn(line);
    if (problem) this.loop.add(problem);
    this.output.print(line);
  }

  /** @param {import("../page/frames.js").Shown} shown */
  #follow(shown) {
    const [{ root }, before] = [this, JSON.stringify(this.run)];
    this.loop.follow(shown);
    this.#isDark = shown.isDark;
    root.dataset.theme = shown.isDark ? "dark" : "light";
    if (root.lang !== shown.language) {
      setLanguage((root.lang = shown.language));
      translate(root);
      this.editor.translate();
      this.#redrawSoon();
    }
    if (before !== JSON.stringify(this.run) || (shown.game && shown.game !== this.game)) this.#redrawSoon();
    this.game = shown.game ?? this.game;
  }

  /**
   * @param {string} path
   * @param {string} text
   * @param {boolean} isContinued
   */
  #writeExample(path, text, isContinued) {
    checkPath(this.project, path);
    const old = this.project.text(path);
    if (isContinued && old === null) throw new Error(say("There is no {} yet", path));
    // Once it is open, undo brings the old text back.
    this.edit(path);
    const before = isContinued ? `${old?.trimEnd()}\n\n` : "";
    this.project.write(path, before + text);
    this.editor.follow(path);
    this.edit(path, before.split("\n").length);
    const game = gameOf(path);
    if (game && game !== this.game && this.project.games().includes(game)) this.play({ game });
  }

  /** @param {string[]} names */
  #colours(names) {
    /** @type {(number[][] | null)[]} */
    const found = this.player.call({ project: { colours: names } }).reply;
    const hex = (/** @type {number[]} */ parts) => parts.map((part) => part.toString(16).padStart(2, "0")).join("");
    return found.map((both) => (both ? `#${hex(both[Number(this.#isDark)])}` : "grey"));
  }

  #redrawSoon() {
    if (!this.#isRedrawDue) setTimeout(() => this.#redraw(), 50);
    this.#isRedrawDue = true;
  }

  #redraw() {
    this.#isRedrawDue = false;
    if (!this.root.isConnected) return;
    const { project, editor, game } = this;
    this.files.draw();
    this.fileActions.update();
    this.layout.listGames(project.games(), game);
    this.layout.showStatus(this.autosave.status, project.name);
    setFragment(`${new URLSearchParams({ edit: game })}`);
    this.workspace.remember(project.id, { run: this.run ?? { game }, tabs: editor.tabs, path: editor.path });
  }
}
