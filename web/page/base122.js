// Reads what `base122.rs` writes.

const ESCAPED = [0, 10, 13, 34, 92, 60];

/**
 * @param {string} text
 * @param {number} length in bytes
 */
export function decode(text, length) {
  const bytes = new Uint8Array(length);
  let [held, count, filled] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 128) {
      held = (held << 7) | code;
      count += 7;
    } else {
      held = (held << 14) | (ESCAPED[(code >> 7) - 1] << 7) | (code & 127);
      count += 14;
    }
    while (count >= 8) bytes[filled++] = held >> (count -= 8);
  }
  return bytes;
}
