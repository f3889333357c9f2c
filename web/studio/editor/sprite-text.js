// Finds sprites and palettes in a script's text, which need not run.

/**
 * @typedef {object} Sprite
 * @property {number} at where its text starts
 * @property {number} width
 * @property {number} height
 * @property {{ letter: string, at: number }[][]} frames each pixel in reading order, and its place in the script
 */

const LONGEST_SIDE = 64;

/**
 * The colour of each letter, as it is written. Where two palettes have a letter, the later one's counts.
 * @param {string[]} scripts
 * @returns {Map<string, string>}
 */
export function readPalette(scripts) {
  const tables = scripts.flatMap((text) => [...text.matchAll(/palette\s*=\s*\{((?:[^{}]|\{[^{}]*\})*)\}/gi)]);
  const entry = /(?:\[\s*["'](.)["']\s*\]|\b(\w))\s*=\s*(?:\{[^}]*?)?["']([^"']*)["']/gu;
  const entries = tables.flatMap((table) => [...table[1].matchAll(entry)]);
  return new Map(entries.map(([, quoted, bare, colour]) => [quoted ?? bare, colour]));
}

/**
 * Frames lie side by side, and a blank line starts more of them.
 * @param {string} text
 * @param {number} at its place in the script
 * @returns {Sprite?} null if the rows are ragged
 */
function parse(text, at) {
  /** @type {Sprite["frames"]} */
  const frames = [];
  const widths = new Set();
  let [first, offset] = [0, at];
  for (const line of text.split("\n")) {
    const rows = [...line.matchAll(/\S+/g)];
    if (rows.length === 0) first = frames.length;
    rows.forEach((row, number) => {
      const pixels = [...row[0].matchAll(/./gu)].map((one) => ({ letter: one[0], at: offset + row.index + one.index }));
      widths.add(pixels.length);
      (frames[first + number] ??= []).push(...pixels);
    });
    offset += line.length + 1;
  }
  const [width] = widths;
  if (widths.size !== 1 || frames.some((frame) => frame.length !== frames[0].length)) return null;
  const height = frames[0].length / width;
  return Math.max(width, height) <= LONGEST_SIDE ? { at, width, height, frames } : null;
}

/**
 * Each long string that is a `sprite`, or whose letters are all colours.
 * @param {string} script
 * @param {Map<string, string>} palette
 * @returns {Sprite[]}
 */
export function findSprites(script, palette) {
  return [...script.matchAll(/(sprite\s*=\s*)?\[(=*)\[(.*?)\]\2\]/dgs)].flatMap((match) => {
    const isColoured = palette.size > 0 && [...match[3]].every((letter) => palette.has(letter) || /[\s.]/.test(letter));
    return ((match[1] || isColoured) && parse(match[3], match.indices?.[3]?.[0] ?? 0)) || [];
  });
}
