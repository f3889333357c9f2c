// The tabs, and CodeMirror on the file of the one in front.

import { acceptCompletion } from "@codemirror/autocomplete";
import { indentWithTab, isolateHistory } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";

import { element, named, phrase } from "../dom.js";
import { assetKind, extension, gameOf, nameOf } from "../project/paths.js";
import { phrases } from "../words.js";
import { apiHelp } from "./completion.js";
import { spritePainter } from "./sprite-painter.js";

/** @typedef {import("../../page/frames.js").Problem} Problem */

const LUA = StreamLanguage.define({
  ...lua,
  languageData: { ...lua.languageData, indentOnInput: /^\s*(end|else|\})$/ },
});
const TOML = StreamLanguage.define(toml);
/** Marks a change that the project has already. */
const fromProject = Annotation.define();
const language = new Compartment();

/**
 * The one change that turns `old` into `text`, so that the cursor and the marks outside it stay.
 * @param {string} old
 * @param {string} text
 */
function difference(old, text) {
  let [from, tail] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (from < shorter && old[from] === text[from]) from += 1;
  while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

/**
 * The list of problems takes its room from the editor, and could cover the very line that is being typed.
 * @param {EditorView} view
 */
function keepCursorInSight(view) {
  let earlierBottom = 0;
  new ResizeObserver(() => {
    const [{ bottom }, { head }] = [view.scrollDOM.getBoundingClientRect(), view.state.selection.main];
    const cursor = view.hasFocus && view.coordsAtPos(head);
    const isCovered = cursor && cursor.bottom > bottom && cursor.top < earlierBottom;
    if (isCovered) view.dispatch({ effects: EditorView.scrollIntoView(head) });
    earlierBottom = bottom;
  }).observe(view.scrollDOM);
}

export class Editor {
  /** @type {string[]} */
  tabs = [];
  /** The file in front, if there is one. */
  path = "";
  /** @type {Map<string, EditorState>} each file keeps its undo steps, even once its tab is closed */
  #states = new Map();
  /** @type {Problem[]} */
  #problems = [];
  #bar = element("div", { className: "tabs", role: "tablist" });
  #preview = element("div", { className: "preview" });
  #view = new EditorView({ dispatchTransactions: (transactions) => this.#take(transactions) });
  dom = element("div", { className: "editor" }, this.#bar, this.#view.dom, this.#preview);
  onSwitch = () => {};

  /**
   * @param {import("../project/project.js").Project} project
   * @param {import("./sprite-painter.js").Surroundings["colours"]} colours
   */
  constructor(project, colours) {
    this.project = project;
    this.colours = colours;
    keepCursorInSight(this.#view);
  }

  /**
   * @param {string} path
   * @param {number?} [line]
   */
  open(path, line) {
    if (!this.project.files.has(path)) return;
    if (!this.tabs.includes(path)) this.tabs.push(path);
    this.#show(path);
    if (!line || !this.#states.has(path)) return;
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).from;
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  /** @param {string} path */
  close(path) {
    const at = this.tabs.indexOf(path);
    if (at >= 0) this.tabs.splice(at, 1);
    this.#show(path === this.path ? (this.tabs[at] ?? this.tabs.at(-1) ?? "") : this.path);
  }

  focus() {
    this.#view.focus();
  }

  destroy() {
    this.#view.destroy();
  }

  /**
   * Takes in a change that was made elsewhere. Undo takes it back.
   * @param {string} path
   */
  follow(path) {
    const [state, text] = [this.#states.get(path), this.project.text(path)];
    if (state && text !== null) {
      const changes = difference(state.doc.toString(), state.toText(text).toString());
      if (changes.from === changes.to && !changes.insert) return;
      const annotations = [fromProject.of(true), isolateHistory.of("full")];
      if (path === this.path) this.#view.dispatch({ changes, annotations });
      else this.#states.set(path, state.update({ changes, annotations }).state);
      return;
    }
    this.#states.delete(path);
    if (!this.project.files.has(path) && this.tabs.includes(path)) this.close(path);
    else if (path === this.path) this.#show(path);
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    this.#problems = problems;
    const { state } = this.#view;
    const diagnostics = problems
      .filter(({ file, line }) => file === this.path && line)
      .map(({ line, message }) => {
        const { from, to, text } = state.doc.line(Math.min(line ?? 1, state.doc.lines));
        const severity = /** @type {"warning" | "error"} */ (message.startsWith("warning") ? "warning" : "error");
        return { from: from + Math.max(0, text.search(/\S/)), to, severity, message };
      });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
    this.#drawTabs();
  }

  translate() {
    this.#view.dispatch({ effects: language.reconfigure(EditorState.phrases.of(phrases)) });
  }

  /** @param {readonly import("@codemirror/state").Transaction[]} transactions */
  #take(transactions) {
    this.#view.update(transactions);
    if (!this.#states.has(this.path)) return;
    this.#states.set(this.path, this.#view.state);
    if (transactions.some((one) => one.docChanged && !one.annotation(fromProject))) {
      this.project.write(this.path, this.#view.state.doc.toString(), "editor");
    }
  }

  /**
   * @param {string} path
   * @param {string} doc
   */
  #newState(path, doc) {
    const scripts = () => this.project.scripts(gameOf(path));
    const byKind = { lua: [LUA, apiHelp(scripts), spritePainter({ scripts, colours: this.colours })], toml: TOML };
    const extensions = [
      basicSetup,
      keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab]),
      syntaxHighlighting(classHighlighter),
      lintGutter(),
      language.of([]),
      EditorView.contentAttributes.of({ "aria-label": path }),
      byKind[/** @type {keyof byKind} */ (extension(path))] ?? [],
    ];
    return EditorState.create({ doc, extensions });
  }

  /** @param {string} path */
  #show(path) {
    const text = assetKind(path) ? null : this.project.text(path);
    const state = text === null ? undefined : (this.#states.get(path) ?? this.#newState(path, text));
    this.path = path;
    this.dom.dataset.shows = state ? "text" : "preview";
    this.#preview.replaceChildren(state ? "" : this.#previewOf(path));
    if (state && state !== this.#view.state) {
      this.#states.set(path, state);
      this.#view.setState(state);
      this.#view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }) });
      this.translate();
    }
    this.mark(this.#problems);
    this.#bar.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.onSwitch();
  }

  /** @param {string} path */
  #previewOf(path) {
    const [bytes, kind] = [this.project.files.get(path), assetKind(path)];
    if (!bytes) return phrase("Choose a file");
    if (!kind) return phrase("This file is not UTF-8 text, so it can't be edited here");
    const [src, name] = [URL.createObjectURL(new Blob([bytes])), JSON.stringify(path.split("/assets/").at(-1))];
    const shown = kind === "sound" ? element("audio", { src, controls: true }) : element("img", { src, alt: path });
    const usage = kind === "sound" ? `sound.play(${name})` : `draw.image(row, col, ${name})`;
    return element("div", {}, shown, element("pre", {}, usage));
  }

  #drawTabs() {
    /** @param {string} path */
    const tab = (path) => {
      const onclick = () => (this.open(path), this.focus());
      const ariaSelected = `${path === this.path}`;
      const className = this.#problems.some(({ file }) => file === path) ? "faulty" : "";
      const hasNamesake = this.tabs.some((other) => other !== path && nameOf(other) === nameOf(path));
      const label = hasNamesake ? path.split("/").slice(-2).join("/") : nameOf(path);
      const name = element("button", { role: "tab", title: path, ariaSelected, className, onclick }, label);
      return element("span", {}, name, named(element("button", { onclick: () => this.close(path) }, "×"), "Close"));
    };
    this.#bar.replaceChildren(...this.tabs.map(tab));
  }
}
