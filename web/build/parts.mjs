// Makes the parts that `gridling export` joins to a game, in FOLDER/web. `parts.rs` lists them.
// Usage: node parts.mjs FOLDER_OF_MODULES VERSION CHINESE_FONT

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { gzipAsync } from "@gfx/zopfli";
import { build, transform } from "esbuild";
// @ts-expect-error It has no types.
import subsetFont from "subset-font";

import { readApi } from "./api.mjs";
import { escape, readManual } from "./manual.mjs";
import { padIndirectCalls } from "./pad-calls.mjs";
import { hashOfSources } from "./sources.mjs";

/** Punctuation, shapes, kana, the common block of Chinese characters, and full-width forms. */
const CHINESE_BLOCKS = [0x2000, 0x27bf, 0x3000, 0x312f, 0x4e00, 0x9fff, 0xff00, 0xffef];

const [folder, version, chineseFont] = process.argv.slice(2);

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} [options]
 */
async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [entry],
    alias: Object.fromEntries(["player", "codecs", "built"].map((name) => [name, resolve(folder, `${name}.mjs`)])),
    bundle: true,
    minify: true,
    charset: "utf8",
    // A loader looks for a file beside itself only if it is given no code.
    define: { "import.meta.url": '""' },
    write: false,
    metafile: true,
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

/** @param {string[]} inputs */
function licencesOf(inputs) {
  const packages = new Set(inputs.flatMap((input) => input.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notice = (/** @type {string} */ path) => {
    const files = readdirSync(path).filter((file) => /^licen[cs]e/i.test(file));
    const text = files.map((file) => readFileSync(`${path}/${file}`, "utf8")).join("\n");
    return `<h2>${path.split("node_modules/").at(-1)}</h2><pre>${escape(text)}</pre>`;
  };
  return { title: "The editor's licences", html: [...packages].sort().map(notice).join("") };
}

async function studio() {
  const built = {
    api: readApi(),
    manual: readManual(),
    styles: (await transform(readFileSync("web/studio/studio.css"), { loader: "css", minify: true })).code,
    worker: (await bundle("web/studio/tools/worker.js")).text,
  };
  const make = () => {
    const lines = Object.entries(built).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
    writeFileSync(`${folder}/built.mjs`, lines.join(""));
    return bundle("web/studio/main.js", { globalName: "gridlingStudio" });
  };
  built.manual["licences"] = licencesOf((await make()).inputs);
  return (await make()).text;
}

async function shell() {
  /** @type {Record<string, string>} */
  const fillings = { version, sources: hashOfSources(), script: (await bundle("web/page/entry.js")).text };
  return readFileSync("web/page/page.html", "utf8").replace(/@(version|sources|script)@/g, (_, name) => fillings[name]);
}

function chinese() {
  let letters = "";
  for (let at = 0; at < CHINESE_BLOCKS.length; at += 2) {
    for (let code = CHINESE_BLOCKS[at]; code <= CHINESE_BLOCKS[at + 1]; code++) letters += String.fromCodePoint(code);
  }
  return subsetFont(firstFont(readFileSync(chineseFont)), letters, { targetFormat: "sfnt", noHinting: true });
}

/**
 * The first font of a collection. Its list of tables is moved to the front, and points at the same places.
 * @param {Buffer} fonts
 */
function firstFont(fonts) {
  if (fonts.toString("latin1", 0, 4) !== "ttcf") return fonts;
  const start = fonts.readUInt32BE(12);
  return fonts.copyWithin(0, start, start + 12 + 16 * fonts.readUInt16BE(start + 4));
}

mkdirSync(`${folder}/web`, { recursive: true });
const [player, codecs] = ["player", "codecs"].map((name) => padIndirectCalls(readFileSync(`${folder}/${name}.wasm`)));
const parts = { player, codecs, shell: await shell(), studio: await studio(), chinese: await chinese() };
for (const [name, contents] of Object.entries(parts)) {
  // Zopfli is slow, so a part that is as it was is left alone.
  const [file, hash] = [`${folder}/web/${name}`, createHash("sha256").update(contents).digest("hex")];
  if (existsSync(`${file}.hash`) && readFileSync(`${file}.hash`, "utf8") === hash) continue;
  writeFileSync(`${file}.gz`, await gzipAsync(Buffer.from(contents), { numiterations: 5 }));
  writeFileSync(`${file}.hash`, hash);
}
