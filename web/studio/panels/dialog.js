// A dialog over the studio. What goes wrong in it shows in it.

import { messageOf } from "../../page/bridge.js";
import { button, element, phrase } from "../dom.js";

export class Dialog {
  #fault = element("p", { className: "fault", role: "alert" });
  #form = element("form", { method: "dialog" });
  #dom = element("dialog", { onclose: () => this.#dom.remove() }, this.#form);

  /**
   * @param {string} english
   * @param {() => unknown} work the dialog stays if it returns false
   * @param {boolean} [isDefault] whether Enter does it
   */
  action(english, work, isDefault) {
    const attempt = async () => {
      this.#fault.textContent = "";
      try {
        if ((await work()) !== false) this.#dom.close();
      } catch (error) {
        this.#fault.textContent = messageOf(error);
      }
    };
    if (!isDefault) return button(english, attempt);
    this.#form.onsubmit = (event) => (event.preventDefault(), attempt());
    return element("button", { className: "strong" }, phrase(english));
  }

  /**
   * @param {HTMLElement} root
   * @param {string} title
   * @param {import("../dom.js").Child[]} contents
   * @param {HTMLElement[]} [buttons]
   */
  show(root, title, contents, buttons = []) {
    const close = button(buttons.length > 0 ? "Cancel" : "Close", () => this.#dom.close());
    const foot = element("div", { className: "row foot" }, close, ...buttons);
    this.#form.onsubmit ??= (event) => event.preventDefault();
    this.#form.append(element("h2", {}, title), element("div", {}, ...contents), this.#fault, foot);
    this.#dom.ariaLabel = title;
    root.append(this.#dom);
    this.#dom.showModal();
    return this;
  }

  close() {
    this.#dom.close();
  }
}

/**
 * @param {string} english
 * @param {HTMLElement} field
 */
export function labelled(english, field) {
  return element("label", { className: "field" }, phrase(english), field);
}

/** @param {string} english */
export function note(english) {
  return element("p", { className: "note" }, phrase(english));
}
