// The mouse, keys and fingers, as the reports that `input.rs` reads.

import { followPasted } from "./link.js";

/** With Ctrl, only these are the game's. The rest, such as Ctrl+R and Ctrl+V, stay the browser's. */
const CTRL_KEYS = /^([achxyzm=+0-]|Arrow.*|Home|End|Backspace|Enter)$/i;
const CTRL_PLACES = /^Key[ACHXYZM]$/;
const BROWSER_KEYS = /^(F[56]|F1[0-2])$/;
/** The designer's tools take these from the browser: F5, F6, F12, and S with Ctrl. */
const TOOL_KEYS = /^(F[56]|F12|s)$/i;
/** The bit of `buttons` for each value of `button`. */
const BUTTON_BITS = [1, 4, 2];
const RIGHT_BUTTON = 2;
const IS_MAC = navigator.platform.startsWith("Mac");
const PIXELS_PER_NOTCH = 100;

/** @typedef {(report: unknown, isUrgent?: boolean) => void} Send */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
export function listenToPointers(canvas, send) {
  // On a Mac, Ctrl+click is the right click. Its release must be too, even if Ctrl is let go first.
  let firstButton = 0;
  /** @type {(event: PointerEvent, phase: string) => void} */
  function report(event, phase) {
    const { left, top } = canvas.getBoundingClientRect();
    const at = [event.clientX - left, event.clientY - top].map((length) => length * devicePixelRatio);
    if (event.pointerType !== "mouse") {
      return send({ touch: [...at, event.pointerId >>> 0, phase] }, phase !== "moved");
    }
    if (phase === "cancelled") return send("buttons_lost", true);
    // A second button comes as a move that names it.
    const bit = BUTTON_BITS[event.button];
    if (!bit) return send({ moved: at });
    const isDown = (event.buttons & bit) !== 0;
    if (event.button === 0 && isDown) firstButton = IS_MAC && event.ctrlKey ? RIGHT_BUTTON : 0;
    send({ button: [...at, event.button || firstButton, isDown] }, true);
  }
  canvas.onpointerdown = (event) => {
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    report(event, "began");
  };
  canvas.onpointermove = (event) => report(event, "moved");
  canvas.onpointerup = (event) => report(event, "ended");
  canvas.onpointercancel = (event) => report(event, "cancelled");
  // These would open a menu, scroll, or take the focus from the field that brings up a phone's keyboard.
  for (const name of ["contextmenu", "mousedown", "touchend"]) {
    canvas.addEventListener(name, (event) => event.cancelable && event.preventDefault());
  }
  /** @param {WheelEvent} event */
  const turn = (event) => {
    event.preventDefault();
    const notches = event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY / PIXELS_PER_NOTCH : event.deltaY;
    send({ wheel: -Math.max(-1, Math.min(1, notches)) });
  };
  canvas.addEventListener("wheel", turn, { passive: false });
}

/**
 * @param {string} pasted
 * @param {Send} send
 */
export function paste(pasted, send) {
  if (!followPasted(pasted)) send({ pasted }, true);
}

/** @param {KeyboardEvent} event */
function isBrowsers({ key, code, ctrlKey, metaKey, altKey }) {
  const isLatin = /^[ -~]+$/.test(key);
  if (ctrlKey || metaKey) return !(isLatin ? CTRL_KEYS.test(key) : CTRL_PLACES.test(code));
  return BROWSER_KEYS.test(key) || (altKey && !code.startsWith("Digit"));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLInputElement} field
 * @param {Send} send
 */
export function listenToKeys(canvas, field, send) {
  const isInStudio = () => canvas.parentElement !== document.body;
  /** @type {(event: Event) => boolean} */
  const isForGame = ({ target }) => target === canvas || target === field || !isInStudio();
  /** @type {Set<string>} */
  const held = new Set();
  /** @type {(event: Partial<KeyboardEvent>, isDown: boolean) => void} */
  function report({ key = "", code = "", ctrlKey, metaKey, altKey, shiftKey }, isDown) {
    send({ key: { key, code, ctrl: !!(ctrlKey || metaKey), alt: !!altKey, shift: !!shiftKey, is_down: isDown } }, true);
  }
  onkeydown = (event) => {
    if (!isForGame(event) || (isBrowsers(event) && !(isInStudio() && TOOL_KEYS.test(event.key)))) return;
    // A phone's keyboard names no key, and types into the field.
    if (event.key === "Unidentified" || event.isComposing) return;
    event.preventDefault();
    held.add(event.code);
    if ([...event.key].length === 1 && !event.ctrlKey && !event.metaKey) send({ typed: event.key });
    report(event, true);
    // A Mac sends no release for a key that is pressed with Command.
    if (event.metaKey) report(event, false);
  };
  // The focus may have moved to the editor since the key went down.
  onkeyup = (event) => void (held.delete(event.code) && report(event, false));
  document.onpaste = (event) => {
    if (document.activeElement !== canvas && !isForGame(event)) return;
    event.preventDefault();
    paste(event.clipboardData?.getData("text") ?? "", send);
  };

  // It always holds a space, so that there is something for Backspace to delete.
  field.value = " ";
  /** @param {Event} event */
  const take = (event) => {
    if (event instanceof InputEvent && event.isComposing) return;
    if (field.value === "") [true, false].forEach((isDown) => report({ key: "Backspace" }, isDown));
    for (const typed of field.value.slice(1)) send({ typed });
    field.value = " ";
  };
  for (const name of ["input", "compositionend"]) field.addEventListener(name, take);
}
