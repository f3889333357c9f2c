// Builds elements. Text always goes in as text.

import { say } from "./words.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">>} properties
 * @param {Child[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flatMap((child) => child || []));
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/**
 * One of the studio's own phrases, which follows the language.
 * @param {string} english
 */
export function phrase(english) {
  const span = element("span", {}, say(english));
  span.dataset.say = english;
  return span;
}

/**
 * Names a field that has no label beside it.
 * @template {HTMLElement} Field
 * @param {Field} field
 * @param {string} english
 */
export function named(field, english) {
  field.dataset.name = english;
  return Object.assign(field, { ariaLabel: say(english), title: say(english) });
}

/** @param {HTMLElement} root */
export function translate(root) {
  for (const found of root.querySelectorAll("[data-say], [data-name]")) {
    const { dataset } = /** @type {HTMLElement} */ (found);
    if (dataset.say) found.textContent = say(dataset.say);
    if (dataset.name) named(/** @type {HTMLElement} */ (found), dataset.name);
    if (dataset.name && found instanceof HTMLInputElement) found.placeholder = say(dataset.name);
  }
}

/**
 * @param {string} english
 * @param {() => unknown} onclick
 * @param {string} [className]
 */
export function button(english, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, phrase(english));
}

/**
 * A field for names and commands, which a phone must not correct.
 * @param {Partial<Omit<HTMLInputElement, "style">>} [properties]
 */
export function textField(properties) {
  return element("input", { autocapitalize: "off", autocomplete: "off", spellcheck: false, ...properties });
}
