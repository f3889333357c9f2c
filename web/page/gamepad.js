// A gamepad, as the keys that do the same.

/** By the buttons of the standard layout: A, B, X, Y, the bumpers and triggers, Back, Start, the sticks, the cross. */
const BUTTON_KEYS = [
  ["Enter"],
  ["Escape"],
  [" "],
  ["Shift", "Enter"],
  ["Control", "z"],
  ["Tab"],
  ["Backspace"],
  ["h"],
  ["F1"],
  ["Escape"],
  [],
  [],
  ["ArrowUp"],
  ["ArrowDown"],
  ["ArrowLeft"],
  ["ArrowRight"],
];
const FIRST_ARROW = 12;
const DEAD_ZONE = 0.6;
const [MS_BEFORE_REPEAT, MS_BETWEEN_REPEATS] = [400, 110];

/** @param {Gamepad} pad */
function pressedOn({ buttons, axes: [across = 0, down = 0] }) {
  const isUpright = Math.abs(down) > Math.abs(across);
  const leaning = isUpright ? [-down, down, 0, 0] : [0, 0, -across, across];
  return BUTTON_KEYS.map((_, at) => buttons[at]?.pressed || leaning[at - FIRST_ARROW] > DEAD_ZONE);
}

/** @param {import("./input.js").Send} send */
export function listenToGamepads(send) {
  /** By button, when it next repeats. */
  const held = new Map();
  let isPolling = false;
  /** @type {(keys: string[], isDown: boolean) => void} */
  const report = (keys, isDown) => {
    const modifiers = { ctrl: keys.includes("Control"), alt: false, shift: keys.includes("Shift") };
    for (const key of keys) send({ key: { key, code: "", ...modifiers, is_down: isDown } }, true);
  };
  /** @param {number} now */
  function poll(now) {
    const pads = navigator.getGamepads().flatMap((pad) => (pad ? [pressedOn(pad)] : []));
    BUTTON_KEYS.forEach((keys, at) => {
      if (!pads.some((pad) => pad[at])) return void (held.delete(at) && report(keys, false));
      if (held.has(at) && (at < FIRST_ARROW || now < held.get(at))) return;
      held.set(at, now + (held.has(at) ? MS_BETWEEN_REPEATS : MS_BEFORE_REPEAT));
      report(keys, true);
    });
    isPolling = pads.length > 0;
    if (isPolling) requestAnimationFrame(poll);
  }
  addEventListener("gamepadconnected", () => isPolling || poll(performance.now()));
}
