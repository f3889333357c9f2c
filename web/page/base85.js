// The player as text. It is a sixteenth shorter than base64, and has nothing that could end a script or open a gap.

const DIGITS = Array.from({ length: 87 }, (_, at) => String.fromCharCode(35 + at)).filter((c) => !"<\\".includes(c));
const VALUES = new Uint8Array(128);
DIGITS.forEach((digit, value) => (VALUES[digit.charCodeAt(0)] = value));

/** @param {Uint8Array} bytes */
export function encode(bytes) {
  const padded = new Uint8Array(4 * Math.ceil(bytes.length / 4));
  padded.set(bytes);
  /** @type {(word: number) => string} */
  const spell = (word) => [4, 3, 2, 1, 0].map((power) => DIGITS[Math.floor(word / 85 ** power) % 85]).join("");
  return Array.from(new Uint32Array(padded.buffer), spell).join("");
}

/**
 * @param {string} text
 * @param {number} length in bytes
 */
export function decode(text, length) {
  const words = new Uint32Array(text.length / 5);
  for (let at = 0, word = 0; word < words.length; word++) {
    let value = 0;
    for (const end = at + 5; at < end; at++) value = value * 85 + VALUES[text.charCodeAt(at)];
    words[word] = value;
  }
  return new Uint8Array(words.buffer, 0, length);
}
