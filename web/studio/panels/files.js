// The list of a game's files, and the search through them.

import { element, named, phrase, textField } from "../dom.js";
import { assetKind, folderOf, gameOf, nameOf } from "../project/paths.js";

const MOST_MATCHES = 200;
const inOrder = new Intl.Collator("en", { numeric: true }).compare;

export class FileList {
  search = named(textField({ type: "search", oninput: () => this.draw() }), "Search the files");
  #list = element("div", { className: "list" });
  /** @type {Map<string, boolean>} the folders that have been opened or closed by hand */
  #isOpen = new Map();

  /**
   * @param {{ project: import("../project/project.js").Project, game: string, editor: { path: string } }} studio
   * @param {(path: string, line?: number) => void} open
   * @param {HTMLElement} actions
   */
  constructor(studio, open, actions) {
    this.studio = studio;
    this.open = open;
    this.dom = element("div", { className: "files" }, this.search, this.#list, actions);
  }

  draw() {
    const { project, game } = this.studio;
    // A bundled file that was deleted stays listed, so that it can be brought back.
    const all = new Set([...project.files.keys(), ...project.original.keys()]);
    const paths = [...all].filter((path) => [game, undefined].includes(gameOf(path)));
    const rank = (/** @type {string} */ path) => (!gameOf(path) ? 2 : path.startsWith("scripts/") ? 0 : 1);
    paths.sort((a, b) => rank(a) - rank(b) || inOrder(folderOf(a), folderOf(b)) || inOrder(a, b));
    this.#list.replaceChildren(...(this.search.value ? this.#matches(paths) : this.#folders(paths)));
  }

  /** @param {string[]} paths */
  #folders(paths) {
    const { project, editor } = this.studio;
    /** @param {string} path */
    const file = (path) => {
      if (!project.files.has(path)) {
        const onclick = () => (project.write(path, project.original.get(path) ?? null), this.open(path));
        return element("button", { title: path, onclick }, element("del", {}, nameOf(path)), " ", phrase("Restore"));
      }
      const [ariaCurrent, className] = [`${path === editor.path}`, project.isChanged(path) ? "changed" : ""];
      return element("button", { title: path, ariaCurrent, className, onclick: () => this.open(path) }, nameOf(path));
    };
    return [...new Set(paths.map(folderOf))].map((folder) => {
      const open = this.#isOpen.get(folder) ?? folder !== "scripts/lib";
      const summary = element("summary", { onclick: () => this.#isOpen.set(folder, !details.open) }, folder);
      const details = element("details", { open }, summary);
      details.append(...paths.filter((path) => folderOf(path) === folder).map(file));
      return details;
    });
  }

  /** @param {string[]} paths */
  #matches(paths) {
    const wanted = this.search.value.toLowerCase();
    const found = paths.flatMap((path) => {
      const lines = assetKind(path) ? [] : (this.studio.project.text(path)?.split("\n") ?? []);
      return lines.flatMap((text, at) => (text.toLowerCase().includes(wanted) ? { path, line: at + 1, text } : []));
    });
    const matches = found.slice(0, MOST_MATCHES).map(({ path, line, text }) => {
      const place = element("small", {}, `${nameOf(path)}:${line} `);
      return element("button", { title: path, onclick: () => this.open(path, line) }, place, text.trim().slice(0, 200));
    });
    return matches.length > 0 ? matches : [phrase("Nothing found")];
  }
}
