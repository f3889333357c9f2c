// The cover that shows the title, and the parts of the page as they arrive. `parts.rs` lists them.

import { decode } from "./base122.js";

/** @typedef {import("./bridge.js").Bytes} Bytes */

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/**
 * @param {string} english
 * @param {string} chinese
 * @param {string} [detail]
 */
export function showFault(english, chinese, detail = "") {
  message.textContent = `${navigator.language.startsWith("zh") ? chinese : english} ${detail}`;
  progress.hidden = true;
  cover.hidden = false;
}

export function uncover() {
  cover.hidden = true;
}

/** @param {ReadableStream} stream */
function compile(stream) {
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

/** @param {Bytes} packed */
export function unzip(packed) {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  writer.write(packed);
  writer.close();
  return readable;
}

/** @param {Bytes} packed */
export async function unzipWhole(packed) {
  return new Uint8Array(await new Response(unzip(packed)).arrayBuffer());
}

/** @param {Bytes[]} pieces */
function join(pieces) {
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

/**
 * The player is unpacked and compiled while the rest is still on its way. Of the parts, only the archive is unzipped.
 * @returns {Promise<{ modules: import("./bridge.js").Modules, parts: Record<string, Bytes> }>}
 */
export async function load() {
  const unpacker = new DecompressionStream("gzip");
  const packed = unpacker.writable.getWriter();
  /** @type {Record<string, Bytes[]>} */
  const pieces = {};
  window.part = (name, length, text) => {
    const piece = decode(text, length);
    if (name === "player") packed.write(piece);
    (pieces[name] ??= []).push(piece);
    progress.value += 1;
    document.currentScript?.remove();
  };
  const player = compile(unpacker.readable);
  await new Promise((done) => document.addEventListener("DOMContentLoaded", done));
  if (progress.value < progress.max) throw new Error("The file is cut short.");
  packed.close();
  const parts = Object.fromEntries(Object.entries(pieces).map(([name, all]) => [name, join(all)]));
  const codecs = parts.codecs && compile(unzip(parts.codecs));
  parts.archive = await unzipWhole(parts.archive);
  return { modules: { player: await player, codecs: await codecs }, parts };
}
