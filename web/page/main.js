// Starts the game, and the studio when it is asked for.

import { connect } from "./bridge.js";
import { chooseFiles } from "./chooser.js";
import { emojiDrawer } from "./emoji.js";
import { Frames } from "./frames.js";
import { listenToGamepads } from "./gamepad.js";
import { listenToKeys, listenToPointers, paste } from "./input.js";
import { address, copy, followHistory, followLinks, isFile, readLink } from "./link.js";
import { load, showFault, uncover, unzip, unzipWhole } from "./loading.js";
import { painter } from "./painter.js";
import { searches } from "./searches.js";
import { speaker } from "./speaker.js";
import { storage } from "./storage.js";

/**
 * What the studio gets of the page.
 * @typedef {object} Player
 * @property {import("./bridge.js").Call} call
 * @property {Frames} frames
 * @property {(options: object) => void} start Closes the screens, and opens others.
 * @property {import("./bridge.js").Modules} modules
 * @property {Record<string, import("./bridge.js").Bytes>} parts
 * @property {Listener} listener
 *
 * @typedef {object} Listener
 * @property {(line: string) => void} print
 * @property {(file: string, bytes: import("./bridge.js").Bytes?) => void} [changed] A tool has written or removed it.
 */

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const field = /** @type {HTMLInputElement} */ (document.getElementById("field"));

/** @type {import("./bridge.js").Services} */
const browser = {
  ...storage,
  copy: (text) => void copy(text),
  copyLink(link) {
    copy(address(link));
    return isFile() ? "file" : null;
  },
  linkRefused: (cause) => void (canvas.ariaLabel = cause),
  fullScreen(isOn) {
    if (isOn === !!document.fullscreenElement) return;
    const change = isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.catch(console.warn);
  },
};

/** @param {unknown} error */
function stop(error) {
  console.error(error);
  showFault("The game can't go on.", "游戏无法继续。", error instanceof Error ? error.message : "");
}

function showLostGraphics() {
  showFault(
    "The browser has taken the graphics away. Reload the page to go on.",
    "浏览器收回了图形功能。请刷新页面继续。",
  );
}

/**
 * A page that is out of sight pauses, and stores its run, since it may never come back.
 * @param {Player} player
 */
function followVisibility({ call, frames }) {
  const leave = () => {
    frames.send({ focus: false }, true);
    call({ host: "store" });
  };
  onblur = onpagehide = leave;
  onfocus = () => frames.send({ focus: true });
  document.onvisibilitychange = () => (document.hidden ? leave() : frames.send({ focus: true }));
  // A phone takes the graphics away from a page in the background. The run is taken up from its save.
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    leave();
    showLostGraphics();
  });
  if (canvas.getContext("webgl")?.isContextLost()) showLostGraphics();
  canvas.addEventListener("webglcontextrestored", () => location.reload());
}

/** @type {Promise<void> | undefined} */
let studioScript;

/**
 * @param {Player} player
 * @param {import("../studio/main.js").Request} request
 */
async function askStudio(player, request) {
  studioScript ??= new Response(unzip(player.parts.studio)).text().then((textContent) => {
    document.head.append(Object.assign(document.createElement("script"), { textContent }));
  });
  await studioScript;
  await window.gridlingStudio.ask(player, request);
}

/**
 * @param {import("./bridge.js").Services} painting
 * @param {Awaited<ReturnType<typeof load>>} loaded
 * @param {string} script
 * @returns {Promise<Player>}
 */
async function createPlayer(painting, { modules, parts }, script) {
  const chinese = parts.chinese && (await unzipWhole(parts.chinese));
  /** @type {Listener} */
  const listener = { print: console.warn };
  /** @param {string} text */
  const restore = (text) => (call({ host: { restore: text } }).reply ? location.reload() : frames.send(null));
  const retryEmoji = () => {
    call({ host: "retry_emoji" });
    frames.send(null);
  };
  /** @type {import("./bridge.js").Services} */
  const services = {
    ...browser,
    ...painting,
    ...speaker((count) => call({ host: { sound: count } })),
    ...emojiDrawer(retryEmoji),
    ...searches(script, modules),
    chineseFont: () => chinese,
    // A key pastes by itself. This is for a button, where the browser may not let a page read the clipboard.
    paste() {
      const reading = Promise.resolve().then(() => navigator.clipboard.readText());
      reading.catch(() => prompt("") ?? "").then((text) => text && paste(text, frames.send));
    },
    chooseBackup: () => chooseFiles(([file]) => file?.text().then(restore, console.warn), ".json,application/json"),
    studio: (request) => queueMicrotask(() => askStudio(player, request).catch(stop)),
    wroteFile: (file, bytes) => listener.changed?.(file, bytes.slice()),
    removedFile: (file) => listener.changed?.(file, null),
  };
  const call = await connect(modules, services, (line) => listener.print(line));
  const frames = new Frames(call, canvas, field, stop);
  /** @param {object} options */
  const start = (options) => call({ start: { locale: navigator.language, has_studio: "studio" in parts, ...options } });
  call("load", parts.archive);
  const player = { call, frames, start, modules, parts, listener };
  return player;
}

/** @param {string} script */
async function main(script) {
  const loading = load();
  const painting = painter(canvas);
  if (!painting) {
    return showFault(
      "This game needs WebGL, which this browser lacks or has turned off.",
      "这个游戏需要 WebGL，但浏览器不支持或已将其关闭。",
    );
  }
  const player = await createPlayer(painting, await loading, script);
  const [{ call, frames }, { edit, share, ...link }] = [player, readLink()];
  const isEditing = edit !== null && "studio" in player.parts;
  // The studio takes the screen at once, so nothing is loaded for it before then.
  player.start(isEditing ? { project: "none" } : { link, share });
  frames.send(null, true);
  listenToPointers(canvas, frames.send);
  listenToKeys(canvas, field, frames.send);
  listenToGamepads(frames.send);
  followVisibility(player);
  /** @param {string} news */
  const tell = (news) => {
    call({ host: news });
    frames.send(null);
  };
  frames.onScreen = followHistory(() => tell("back"));
  document.onfullscreenchange = () => document.fullscreenElement || tell("windowed");
  followLinks();
  frames.focus();
  if (isEditing) await askStudio(player, { edit });
  uncover();
  window.gridling = {
    command(line) {
      const { reply } = call({ host: { command: String(line) } });
      frames.send(null);
      return reply;
    },
  };
  performance.mark("gridling-ready");
  dispatchEvent(new Event("gridling-ready"));
}

/** @param {string} script the text of the page's one script */
export function start(script) {
  main(script).catch(stop);
}
