// The manual, beside the editor. Its examples have buttons that run them, or put them in their files.

import { manual } from "built";

import { button, element, named } from "../dom.js";
import { isProjectFile } from "../project/paths.js";

const FIRST = "tutorial.md";

/**
 * @typedef {object} Actions
 * @property {(lines: string[]) => void} run
 * @property {(path: string, text: string, isContinued: boolean) => void} write
 */

/** @param {Element} heading */
function anchorOf(heading) {
  const text = heading.textContent.toLowerCase();
  return text.replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
}

/**
 * @param {HTMLElement} code
 * @param {Actions} actions
 */
function buttonFor(code, actions) {
  const text = code.textContent;
  const commands = text.split("\n").filter((line) => line.startsWith("gridling "));
  if (code.className === "language-sh") return commands.length > 0 && button("Run", () => actions.run(commands));
  const [, path = "", continued] = text.match(/^(?:--|#) (\S+)( \(continued\))?\n/) ?? [];
  const write = () => actions.write(path, text.slice(text.indexOf("\n") + 1), !!continued);
  return isProjectFile(path) && button(continued ? "Add to the file" : "Write the file", write);
}

/** @param {Actions} actions */
export function manualPanel(actions) {
  const options = Object.entries(manual).map(([value, { title }]) => element("option", { value }, title));
  const chooser = named(element("select", { onchange: () => show(chooser.value) }, ...options), "Page of the manual");
  const article = element("article", { lang: "en" });

  /**
   * @param {string} page
   * @param {string} [anchor]
   */
  function show(page, anchor) {
    chooser.value = page;
    // The build made this HTML from the project's own pages.
    article.innerHTML = manual[page].html;
    for (const code of article.querySelectorAll("pre > code")) {
      code.parentElement?.after(buttonFor(/** @type {HTMLElement} */ (code), actions) || "");
    }
    for (const link of article.querySelectorAll("a")) {
      const { protocol, pathname, hash } = new URL(link.getAttribute("href") ?? "", `manual:///${page}`);
      const target = pathname.slice(1);
      if (protocol !== "manual:") Object.assign(link, { target: "_blank", rel: "noopener" });
      else if (target in manual) link.onclick = (event) => (event.preventDefault(), show(target, hash.slice(1)));
      else link.replaceWith(...link.childNodes);
    }
    const heading = [...article.querySelectorAll("h2, h3, h4")].find((heading) => anchorOf(heading) === anchor);
    article.scrollTop = heading instanceof HTMLElement ? heading.offsetTop : 0;
  }

  show(FIRST);
  return element("div", { className: "manual" }, chooser, article);
}
