// Makes the web player: the page, with its script and its WebAssembly inside, and gaps for a game.
// Usage: node pack-page.mjs FOLDER_OF_PLAYER VERSION PAGE

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";

import { encode } from "./page/base85.js";

const SOURCE = "web/page";
/** Each part moves the progress bar. */
const PART_BYTES = 96 * 1024;

const [folder, version, output] = process.argv.slice(2);
const bundle = await build({
  entryPoints: [`${SOURCE}/main.js`],
  alias: { player: resolve(folder, "player.mjs") },
  bundle: true,
  minify: true,
  // The loader looks for a file beside itself only if it is given no code.
  define: { "import.meta.url": '""' },
  write: false,
});
const packed = Buffer.from(await gzipAsync(readFileSync(`${folder}/player.wasm`), { numiterations: 5 }));
const parts = [];
for (let at = 0; at < packed.length; at += PART_BYTES) {
  const part = packed.subarray(at, at + PART_BYTES);
  parts.push(`<script>playerPart("${encode(part)}",${part.length})</script>`);
}
/** @type {Record<string, string>} */
const fillings = { version, script: bundle.outputFiles[0].text, player: parts.join("\n") };
const page = readFileSync(`${SOURCE}/page.html`, "utf8");
writeFileSync(
  output,
  page.replace(/@(version|script|player)@/g, (_, name) => fillings[name]),
);
