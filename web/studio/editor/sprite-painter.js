// Paints a sprite that is written as text. Each stroke is an edit to that text, so undo takes it back.

import { isolateHistory, redo, undo } from "@codemirror/commands";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, showPanel } from "@codemirror/view";

import { button, element, named } from "../dom.js";
import { findSprites, readPalette } from "./sprite-text.js";

/**
 * @typedef {import("./sprite-text.js").Sprite} Sprite
 * @typedef {object} Surroundings
 * @property {() => string[]} scripts those of the file's game
 * @property {(names: string[]) => string[]} colours each as CSS has it, in the present theme
 */

const CLEAR = ".";
const SIDE = 176;
const THUMBNAIL_SIDE = 32;

/** @type {import("@codemirror/state").StateEffectType<number?>} */
const open = StateEffect.define();

/** Where the text of the sprite that is being painted starts. */
const opened = StateField.define({
  create: () => /** @type {number?} */ (null),
  update(at, { effects, changes }) {
    const chosen = effects.find((effect) => effect.is(open));
    return chosen ? chosen.value : at === null ? null : changes.mapPos(at, -1);
  },
});

class PaintButton extends WidgetType {
  eq() {
    return true;
  }

  /** @param {EditorView} view */
  toDOM(view) {
    const made = button("Paint", () => view.dispatch({ effects: open.of(view.posAtDOM(made)) }), "inline");
    return made;
  }
}

/**
 * @param {Sprite} sprite
 * @param {number} frame
 * @param {Map<string, string>} colours
 * @param {number} side
 */
function drawFrame({ width, height, frames }, frame, colours, side) {
  const canvas = element("canvas", { width, height });
  const scale = Math.max(side / Math.max(width, height), side === SIDE ? 8 : 0);
  Object.assign(canvas.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  frames[frame].forEach(({ letter }, at) => setPixel(canvas, at, colours.get(letter)));
  return canvas;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} at
 * @param {string} [colour]
 */
function setPixel(canvas, at, colour = "transparent") {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [x, y] = [at % canvas.width, Math.floor(at / canvas.width)];
  pen.fillStyle = colour;
  pen.clearRect(x, y, 1, 1);
  pen.fillRect(x, y, 1, 1);
}

class Panel {
  dom = element("div", { className: "sprite", tabIndex: -1 });
  frame = 0;
  /** @type {string | undefined} */
  brush;

  /**
   * @param {EditorView} view
   * @param {Surroundings} surroundings
   */
  constructor(view, surroundings) {
    this.view = view;
    this.surroundings = surroundings;
    this.dom.onkeydown = (event) => {
      if (!(event.ctrlKey || event.metaKey) || !/^[yz]$/i.test(event.key)) return;
      event.preventDefault();
      (event.key === "z" ? undo : redo)(view);
    };
    this.draw();
  }

  /** @param {import("@codemirror/view").ViewUpdate} update */
  update({ docChanged, startState, state }) {
    if (docChanged || startState.field(opened) !== state.field(opened)) this.draw();
  }

  draw() {
    const [script, at] = [this.view.state.doc.toString(), this.view.state.field(opened) ?? 0];
    // A cell's own palette may follow its sprite.
    const own = script.slice(at).match(/^.*?\]=*\][^\n]*/s)?.[0] ?? "";
    const palette = readPalette([...this.surroundings.scripts(), script, script.slice(0, at), own]);
    const sprite = findSprites(script, palette).find((sprite) => sprite.at === at);
    const close = button("Close", () => this.view.dispatch({ effects: open.of(null) }));
    if (!sprite) return this.dom.replaceChildren(close);
    const css = this.surroundings.colours([...palette.values()]);
    const colours = new Map([...palette.keys()].map((letter, at) => [letter, css[at]]));
    this.frame = Math.min(this.frame, sprite.frames.length - 1);
    this.brush ??= [...colours.keys(), CLEAR][0];
    const frames = sprite.frames.map((_, frame) =>
      this.choice({ frame }, frame === this.frame, drawFrame(sprite, frame, colours, THUMBNAIL_SIDE)),
    );
    const brushes = [...new Set([...colours.keys(), CLEAR])].map((brush) => {
      const swatch = element("i");
      swatch.style.background = colours.get(brush) ?? "transparent";
      return this.choice({ brush }, brush === this.brush, swatch, brush);
    });
    const rows = [brushes, frames, [close]].map((buttons) => element("div", { className: "row" }, ...buttons));
    this.dom.replaceChildren(this.paintable(sprite, colours), element("div", {}, ...rows));
  }

  /**
   * @param {{ frame?: number, brush?: string }} change
   * @param {boolean} isChosen
   * @param {(Node | string)[]} children
   */
  choice(change, isChosen, ...children) {
    const onclick = () => {
      Object.assign(this, change).draw();
      this.dom.focus();
    };
    const ariaLabel = change.brush ?? `${1 + (change.frame ?? 0)}`;
    return element("button", { onclick, ariaLabel, ariaPressed: `${isChosen}` }, ...children);
  }

  /**
   * @param {Sprite} sprite
   * @param {Map<string, string>} colours
   */
  paintable(sprite, colours) {
    const canvas = named(drawFrame(sprite, this.frame, colours, SIDE), "The sprite");
    /** @type {Map<number, string>} */
    const stroke = new Map();
    canvas.onpointerdown = canvas.onpointermove = (event) => {
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      const box = canvas.getBoundingClientRect();
      const [x, y] = [event.offsetX / box.width, event.offsetY / box.height];
      if (!canvas.hasPointerCapture(event.pointerId) || Math.min(x, y) < 0 || Math.max(x, y) >= 1) return;
      const at = Math.floor(y * sprite.height) * sprite.width + Math.floor(x * sprite.width);
      const letter = event.buttons & 2 ? CLEAR : (this.brush ?? CLEAR);
      stroke.set(at, letter);
      setPixel(canvas, at, colours.get(letter));
    };
    canvas.onlostpointercapture = () => {
      const changes = [...stroke].map(([at, insert]) => {
        const pixel = sprite.frames[this.frame][at];
        return { from: pixel.at, to: pixel.at + pixel.letter.length, insert };
      });
      this.dom.focus();
      this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    };
    this.dom.oncontextmenu = (event) => event.preventDefault();
    return canvas;
  }
}

/** @param {Surroundings} surroundings */
export function spritePainter(surroundings) {
  const widget = Decoration.widget({ widget: new PaintButton(), side: 1 });
  const buttons = EditorView.decorations.compute(["doc"], ({ doc }) => {
    const script = doc.toString();
    const sprites = script.includes("[[") ? findSprites(script, readPalette([...surroundings.scripts(), script])) : [];
    return Decoration.set(sprites.map((sprite) => widget.range(sprite.at)));
  });
  const create = (/** @type {EditorView} */ view) => new Panel(view, surroundings);
  return [opened, buttons, showPanel.from(opened, (at) => (at === null ? null : create))];
}
