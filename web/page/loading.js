// The cover that shows the title, and the parts of the player and the game as they arrive.

import { decode } from "./base85.js";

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

/** @param {Uint8Array<ArrayBuffer>} part */
function receive(part) {
  progress.value += 1;
  document.currentScript?.remove();
  return part;
}

/** @param {string} part */
function fromBase64(part) {
  const text = atob(part);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * The player is unpacked and compiled while the rest is still on its way.
 * @returns {Promise<[WebAssembly.Module, Uint8Array]>} the player, and the game's archive
 */
export async function load() {
  const unpacker = new DecompressionStream("gzip");
  const packed = unpacker.writable.getWriter();
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const archive = [];
  window.playerPart = (part, length) => void packed.write(receive(decode(part, length)));
  window.archivePart = (part) => void archive.push(receive(fromBase64(part)));
  const code = WebAssembly.compileStreaming(
    new Response(unpacker.readable, { headers: { "Content-Type": "application/wasm" } }),
  );
  await new Promise((done) => document.addEventListener("DOMContentLoaded", done));
  if (progress.value < progress.max) throw new Error("The file is cut short.");
  packed.close();
  return [await code, new Uint8Array(await new Blob(archive).arrayBuffer())];
}
