// Starts the game, and runs its frames.

import { connect } from "./bridge.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { address, copy, readLink } from "./link.js";
import { load, showFault, uncover } from "./loading.js";
import { painter } from "./painter.js";
import { speaker } from "./speaker.js";
import { chooseBackup, storage } from "./storage.js";

const SCREEN_FRAME_MS = 17;
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const field = /** @type {HTMLInputElement} */ (document.getElementById("field"));

/** @type {import("./bridge.js").Services} */
const browser = {
  ...storage,
  copy: (text) => void copy(text),
  copyLink: (link) => void copy(address(link)),
  fullScreen(isOn) {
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
 * Runs a frame whenever one is due, and at once for a press.
 * @param {(call: unknown) => any} call
 * @returns {import("./input.js").Send}
 */
function runFrames(call) {
  /** @type {unknown[]} */
  const reports = [];
  const coarsePointer = matchMedia("(pointer: coarse)");
  let [timer, request, wasTyping] = [0, 0, false];

  function soon() {
    request ||= requestAnimationFrame(frame);
  }

  function frame() {
    clearTimeout(timer);
    cancelAnimationFrame(request);
    request = 0;
    const box = canvas.getBoundingClientRect();
    const size = [box.width, box.height].map((side) => Math.round(side * devicePixelRatio));
    const input = { size, density: devicePixelRatio, has_touch: coarsePointer.matches, reports: reports.splice(0) };
    try {
      const { wait, isTyping } = call({ frame: input });
      if (wait <= SCREEN_FRAME_MS) soon();
      else timer = window.setTimeout(soon, wait - SCREEN_FRAME_MS);
      if (isTyping !== wasTyping) setTyping(isTyping);
    } catch (error) {
      stop(error);
    }
  }

  /** @param {boolean} isTyping */
  function setTyping(isTyping) {
    wasTyping = isTyping;
    (isTyping ? field : canvas).focus({ preventScroll: true });
  }

  // A page in a frame gets the keys only once it has taken the focus.
  canvas.addEventListener("pointerup", () => setTyping(wasTyping));
  onresize = soon;
  frame();
  return (report, isUrgent) => {
    if (report) reports.push(report);
    if (isUrgent) frame();
    else soon();
  };
}

/**
 * A page that is out of sight pauses, and stores its run, since it may never come back.
 * @param {(call: unknown) => any} call
 * @param {import("./input.js").Send} send
 */
function followVisibility(call, send) {
  const leave = () => {
    send({ focus: false }, true);
    call("store");
  };
  onblur = onpagehide = leave;
  onfocus = () => send({ focus: true });
  document.onvisibilitychange = () => (document.hidden ? leave() : send({ focus: true }));
  // A phone takes the graphics away from a page in the background. The run is taken up from its save.
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    leave();
    showLostGraphics();
  });
  if (canvas.getContext("webgl")?.isContextLost()) showLostGraphics();
  canvas.addEventListener("webglcontextrestored", () => location.reload());
}

/** Once a person plays, the link has done its work, and a reload goes on with their run. */
function followLinks() {
  onhashchange = () => location.reload();
  const drop = () => {
    if (location.hash && location.protocol !== "about:") history.replaceState(null, "", location.href.split("#")[0]);
  };
  for (const name of ["pointerup", "keyup"]) addEventListener(name, drop, { once: true });
}

async function main() {
  window.playerPart = window.archivePart = () => {};
  const painting = painter(canvas);
  if (!painting) {
    return showFault(
      "This game needs WebGL, which this browser lacks or has turned off.",
      "这个游戏需要 WebGL，但浏览器不支持或已将其关闭。",
    );
  }
  const [code, archive] = await load();
  const sound = speaker((frames) => call({ sound: frames }));
  /** @param {string} text */
  const restore = (text) => (call({ restore: text }) ? location.reload() : send(null));
  const own = { archive: () => archive, chooseBackup: () => chooseBackup(restore) };
  const call = await connect(code, { ...browser, ...painting, ...sound, ...own });
  call({ start: { link: readLink(), locale: navigator.language } });
  uncover();
  const send = runFrames(call);
  listenToPointers(canvas, send);
  listenToKeys(field, send);
  followVisibility(call, send);
  followLinks();
  canvas.focus({ preventScroll: true });
  window.gridling = {
    command(line) {
      const reply = call({ command: String(line).toWellFormed() });
      send(null);
      return reply;
    },
  };
  performance.mark("gridling-ready");
  dispatchEvent(new Event("gridling-ready"));
}

main().catch(stop);
