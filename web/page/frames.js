// Runs a frame whenever one is due, and at once for a press.

const SCREEN_FRAME_MS = 17;

/**
 * @typedef {{ game: string, level?: string, mods?: string[], set?: string[][], seed?: string }} Run
 * @typedef {{ file: string?, line: number?, message: string }} Problem
 * @typedef {{ game: string?, run: Run?, fault: Problem?, isDark: boolean, language: string }} Shown
 */

export class Frames {
  /** @type {unknown[]} */
  #reports = [];
  /** @type {string[]} */
  #saved = [];
  #timer = 0;
  #request = 0;
  #isTyping = false;
  #coarsePointer = matchMedia("(pointer: coarse)");
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {(canGoBack: boolean) => void} */
  onScreen = () => {};
  /** @type {(shown: Shown) => void} */
  onShown = () => {};

  /**
   * @param {import("./bridge.js").Call} call
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLInputElement} field brings up a phone's keyboard
   * @param {(error: unknown) => void} stop
   */
  constructor(call, canvas, field, stop) {
    this.call = call;
    this.canvas = canvas;
    this.field = field;
    this.stop = stop;
    // A page in a frame gets the keys only once it has taken the focus.
    canvas.addEventListener("pointerup", () => this.focus());
    new ResizeObserver(() => this.#soon()).observe(canvas);
    onresize = () => this.#soon();
  }

  /** @type {import("./input.js").Send} */
  send = (report, isUrgent) => {
    if (report) this.#reports.push(report);
    if (isUrgent) this.#frame();
    else this.#soon();
  };

  /**
   * Reloads the run from the studio's project.
   * @param {string[]} files
   */
  reload(files) {
    this.#saved.push(...files);
    this.#frame();
  }

  focus() {
    (this.#isTyping ? this.field : this.canvas).focus({ preventScroll: true });
  }

  hasFocus() {
    return document.activeElement === this.canvas || document.activeElement === this.field;
  }

  #soon() {
    this.#request ||= requestAnimationFrame(() => this.#frame());
  }

  #frame() {
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const box = this.canvas.getBoundingClientRect();
    const frame = {
      size: [box.width, box.height].map((side) => Math.round(side * devicePixelRatio)),
      density: devicePixelRatio,
      has_touch: this.#coarsePointer.matches,
      prefers_reduced_motion: this.#reducedMotion.matches,
      reports: this.#reports.splice(0),
      saved: this.#saved.splice(0),
    };
    try {
      const { wait, isTyping, canGoBack, shown } = this.call({ host: { frame } }).reply;
      if (wait <= SCREEN_FRAME_MS) this.#soon();
      else this.#timer = window.setTimeout(() => this.#soon(), wait - SCREEN_FRAME_MS);
      if (isTyping !== this.#isTyping) {
        this.#isTyping = isTyping;
        if (this.hasFocus()) this.focus();
      }
      this.onScreen(canGoBack);
      this.onShown(shown);
    } catch (error) {
      this.stop(error);
    }
  }
}
