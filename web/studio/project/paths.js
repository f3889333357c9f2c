// What a file's place in a project says about it.

const FOLDERS = ["scripts", "levels", "tests", "crashes", "kept"];
const LIBRARIES = "lib";
const PICTURES = ["png", "jpg", "jpeg"];
const SOUNDS = ["wav", "ogg", "mp3", "flac"];

/** @param {string} path */
export function extension(path) {
  return path.match(/\.([^./]*)$/)?.[1].toLowerCase() ?? "";
}

/** @param {string} path */
export function folderOf(path) {
  return path.slice(0, path.lastIndexOf("/"));
}

/** @param {string} path */
export function nameOf(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * Whether a project may hold it. An archive can then hold it too.
 * @param {string} path
 */
export function isProjectFile(path) {
  const parts = path.split("/");
  return parts.length > 1 && FOLDERS.includes(parts[0]) && parts.every((part) => /^(?![.#~])[^\\:\p{C}]+$/u.test(part));
}

/** @param {string} path */
export function gameOf(path) {
  const game = path.match(/^(?:scripts|levels|tests\/plays)\/([^/]+)\//)?.[1];
  return game === LIBRARIES ? undefined : game;
}

/** @param {string} game */
export function mainFile(game) {
  return `scripts/${game}/game.lua`;
}

/** @param {string} path */
export function assetKind(path) {
  return PICTURES.includes(extension(path)) ? "picture" : SOUNDS.includes(extension(path)) ? "sound" : null;
}

/**
 * The level or the mod that a file is, if it is one.
 * @param {string} path
 * @returns {{ level?: string, mods?: string[] }}
 */
export function partOfRun(path) {
  const [level, mod] = [/^levels\/[^/]+\/([^/]+)\.\w+$/, /^scripts\/[^/]+\/mods\/([^/]+)\.lua$/].map(
    (pattern) => path.match(pattern)?.[1],
  );
  return level ? { level } : mod ? { mods: [mod] } : {};
}

/**
 * Where a file that is dropped on `game` goes.
 * @param {string} name
 * @param {string} game
 */
export function placeFor(name, game) {
  if (assetKind(name)) return `scripts/${game}/assets/${name}`;
  const folder = { lua: "scripts", play: "tests/plays" }[extension(name)] ?? "levels";
  return `${folder}/${game}/${name}`;
}
