// The studio's frame: the toolbar, and the panes. On a phone, one pane shows at a time.

import { styles } from "built";

import { button, element, named, phrase } from "../dom.js";
import { say } from "../words.js";

/** @typedef {"files" | "manual" | "code" | "game"} Pane */

/** @type {Record<import("../project/autosave.js").Status, string>} */
const WARNINGS = {
  stored: "",
  storing: "",
  blocked: "This browser blocks storage, so your work lasts only until this page is closed.",
  full: "This browser's storage is full, so your latest work is not kept.",
  failed: "This browser failed to store your latest work.",
};
/** @type {Record<Pane, string>} */
const PANES = { files: "Files", manual: "Manual", code: "Code", game: "Game" };

export class Layout {
  root = element("div", { id: "studio" }, element("style", {}, styles));
  #games = named(element("select"), "The game to edit");
  #status = element("small", { className: "status" });
  #warning = element("span");
  /** @type {[Pane, HTMLElement][]} */
  #switches = [];
  code = element("section", { className: "code" });
  game = element("section", { className: "game" });

  /**
   * @param {object} parts
   * @param {Record<string, () => unknown>} parts.tools the toolbar's buttons, by their labels
   * @param {HTMLElement[]} parts.sides the files and the manual
   * @param {(game: string) => void} parts.chooseGame
   * @param {(pane: Pane) => void} parts.choosePane
   * @param {() => void} parts.download
   */
  constructor({ tools, sides, chooseGame, choosePane, download }) {
    /** @param {Pane[]} panes */
    const switches = (panes) => {
      /** @type {[Pane, HTMLElement][]} */
      const made = panes.map((pane) => [pane, button(PANES[pane], () => choosePane(pane))]);
      this.#switches.push(...made);
      return element("nav", {}, ...made.map(([, made]) => made));
    };
    this.#games.onchange = () => chooseGame(this.#games.value);
    const [leave, project, ...rest] = Object.entries(tools).map(([label, work]) => button(label, work));
    rest.at(-1)?.classList.add("strong");
    this.alert = element("div", { className: "alert", role: "alert", hidden: true }, this.#warning);
    this.alert.append(button("Download the project", download));
    this.root.append(
      element("header", {}, leave, project, this.#games, ...rest, this.#status),
      this.alert,
      element("main", {}, element("aside", {}, switches(["files", "manual"]), ...sides), this.code, this.game),
      switches(["files", "manual", "code", "game"]),
    );
    this.show("files");
    this.show("code");
  }

  /** @param {Pane} pane */
  show(pane) {
    const { dataset } = this.root;
    dataset.pane = pane;
    if (pane === "files" || pane === "manual") dataset.side = pane;
    this.#switches.forEach(([own, made], at) => (made.ariaPressed = `${own === (at < 2 ? dataset.side : pane)}`));
  }

  /**
   * @param {string[]} games
   * @param {string} chosen
   */
  listGames(games, chosen) {
    this.#games.replaceChildren(...[...new Set([...games, chosen])].map((game) => element("option", {}, game)));
    this.#games.value = chosen;
  }

  /**
   * @param {import("../project/autosave.js").Status} status
   * @param {string} project its name
   */
  showStatus(status, project) {
    const warning = WARNINGS[status];
    this.alert.hidden = !warning;
    this.#warning.replaceChildren(phrase(warning));
    this.#status.textContent = `${project} · ${say(warning ? "Not kept" : "Kept in this browser")}`;
    this.root.dataset.status = status;
  }
}
