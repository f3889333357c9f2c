// Under the editor: what is wrong in the project, what the tools print, and a prompt for commands.

import { button, element, named, textField } from "../dom.js";

/** @typedef {import("../../page/frames.js").Problem} Problem */

const MOST_LINES = 500;

/**
 * @param {string} line
 * @returns {Problem?} if it has the form `file:line: message`
 */
export function problemIn(line) {
  const [, file, number, message] = line.match(/^(\w+\/[^:]+):(\d+): (.*)/) ?? [];
  return file ? { file, line: Number(number), message } : null;
}

export class Output {
  #problems = named(element("div", { className: "problems", role: "status" }), "Problems");
  #log = element("div", { className: "log", role: "log" });
  #prompt = named(textField({ enterKeyHint: "go" }), "A command, such as: gridling check .");
  /** @type {string[]} */
  #history = [];

  /** @param {{ go(file: string, line: number?): void, run(line: string): void, stop(): void }} actions */
  constructor(actions) {
    this.actions = actions;
    this.stop = Object.assign(button("Stop", actions.stop), { hidden: true });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#history.push(this.#prompt.value);
      actions.run(this.#prompt.value);
      this.#prompt.value = "";
    };
    this.#prompt.onkeydown = ({ key }) => {
      if (key !== "ArrowUp" || this.#history.length === 0) return;
      this.#history.unshift((this.#prompt.value = this.#history.pop() ?? ""));
    };
    const form = element("form", { onsubmit }, this.#prompt, this.stop);
    this.dom = element("div", { className: "output" }, this.#problems, this.#log, form);
  }

  /**
   * @param {string} line
   * @param {string} [className]
   */
  print(line, className = "") {
    const problem = problemIn(line);
    this.#log.append(problem ? this.#link(problem) : element("div", { className }, line));
    if (this.#log.childElementCount > MOST_LINES) this.#log.firstChild?.remove();
    requestAnimationFrame(() => (this.#log.scrollTop = this.#log.scrollHeight));
  }

  /** @param {Problem[]} problems */
  showProblems(problems) {
    this.#problems.replaceChildren(...problems.map((problem) => this.#link(problem)));
  }

  /** @param {Problem} problem */
  #link({ file, line, message }) {
    const text = [[file, line].filter(Boolean).join(":"), message].filter(Boolean).join(": ");
    return element("button", { className: "problem", onclick: () => file && this.actions.go(file, line) }, text);
  }
}
