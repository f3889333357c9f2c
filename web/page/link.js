// A run as the part of an address after `#`, and the clipboard that such a link goes to.

/**
 * @typedef {Record<"game" | "level" | "seed" | "daily" | "profile" | "first", string?>} Singles
 * @typedef {Singles & { mods: string[]?, set: string[][] }} Link
 */

/** @returns {Link & Record<"edit" | "share", string?>} */
export function readLink() {
  const fields = [...new URLSearchParams(location.hash.slice(1))];
  /** @type {(name: string) => string[]} */
  const all = (name) => fields.filter(([key]) => key.trim().toLowerCase() === name).map(([, value]) => value);
  /** @type {(name: string) => string?} */
  const one = (name) => all(name).at(-1)?.trim() || null;
  const set = all("set").map((pair) => [pair.split("=")[0].trim(), pair.split("=").slice(1).join("=")]);
  const mods = all("mod").length > 0 ? all("mod").filter(Boolean) : null;
  // An empty level is a custom game's, which has the game's defaults.
  const level = all("level").at(-1)?.trim() ?? null;
  const [game, seed, daily, profile, first] = ["game", "seed", "daily", "profile", "first"].map(one);
  const [edit, share] = ["edit", "share"].map((name) => all(name).at(-1)?.trim() ?? null);
  return { game, level, seed, daily, profile, first, mods, set, edit, share };
}

/**
 * Changes what follows the `#`, with no reload.
 * @param {string} fragment
 */
export function setFragment(fragment) {
  const [page] = location.href.split("#");
  if (location.protocol !== "about:") history.replaceState(history.state, "", fragment ? `${page}#${fragment}` : page);
}

/** Once a person plays, a link to a stored run has done its work, and a reload goes on with their run. */
function dropLink() {
  const { edit, share } = readLink();
  if (location.hash && edit === null && share === null) setFragment("");
}

export function followLinks() {
  onhashchange = () => void (location.hash && location.reload());
  for (const name of ["pointerup", "keyup"]) addEventListener(name, dropLink, { once: true });
}

/** @param {Partial<Link> & { share?: string }} link */
export function address({ mods, set = [], ...singles }) {
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries(singles)) {
    if (value !== null) fields.append(name, value);
  }
  // With no `mod` at all, the page would add those that it was exported with.
  for (const mod of mods?.length === 0 ? [""] : (mods ?? [])) fields.append("mod", mod);
  for (const [option, value] of set) fields.append("set", `${option}=${value}`);
  // Where a file is on this disk is no use to a friend, and none of their business.
  return `${isFile() ? location.pathname.split("/").at(-1) : location.href.split("#")[0]}#${fields}`;
}

export function isFile() {
  return location.protocol === "file:";
}

/**
 * Opens a link to any copy of this page in this one. Returns whether the text is a link.
 * @param {string} text
 */
export function followPasted(text) {
  const [, fragment] = text.trim().match(/^\S*#((?:share|game|level|seed|daily)=\S*)$/) ?? [];
  if (fragment === undefined) return false;
  setFragment(fragment);
  location.reload();
  return true;
}

/**
 * While there is a screen to go back to, the history has one entry more, which the browser's Back button takes.
 * @param {() => void} goBack
 * @returns {(canGoBack: boolean) => void}
 */
export function followHistory(goBack) {
  let hasEntry = history.state === "inside";
  addEventListener("popstate", () => {
    const isBack = hasEntry && history.state !== "inside";
    hasEntry = history.state === "inside";
    if (isBack) goBack();
  });
  return (canGoBack) => {
    if (!canGoBack || hasEntry || self !== top || readLink().edit !== null || !navigator.userActivation?.hasBeenActive)
      return;
    // Or else Back would open the link again.
    dropLink();
    history.pushState("inside", "");
    hasEntry = true;
  };
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A frame, or a site without HTTPS, has only the older way.
    /** @param {ClipboardEvent} event */
    const supply = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply, { once: true });
    document.execCommand("copy");
  }
}
