// WebKit's interpreter (Safari 26, WebKitGTK 2.50) looks for an indirect call's exception handler at the next
// instruction. Where that begins or ends a `try`, a script's error would stop the page. A `nop` between them prevents it.

import { BinaryReader, BinaryReaderState, OperatorCode } from "wasmparser";

const CODE_SECTION = 10;
const BOUNDS = [OperatorCode.try, OperatorCode.catch, OperatorCode.catch_all, OperatorCode.delegate];

/**
 * @param {number} number
 * @returns {number[]}
 */
function leb128(number) {
  return number < 128 ? [number] : [(number & 127) | 128, ...leb128(number >>> 7)];
}

/** @param {Uint8Array[]} pieces */
function withLength(pieces) {
  const whole = Buffer.concat(pieces);
  return Buffer.concat([Uint8Array.from(leb128(whole.length)), whole]);
}

/** @param {Buffer} module */
export function padIndirectCalls(module) {
  const reader = new BinaryReader();
  reader.setData(new Uint8Array(module).buffer, 0, module.length);
  /** @type {Uint8Array[]} */
  const bodies = [];
  /** @type {Uint8Array[]} */
  let pieces = [];
  let [start, end, copied, previous] = [0, 0, 0, OperatorCode.nop];
  for (let at = 0; reader.read(); at = reader.position) {
    const { state, result } = /** @type {{ state: BinaryReaderState, result: any }} */ (reader);
    if (state === BinaryReaderState.ERROR) throw reader.error;
    if (state === BinaryReaderState.BEGIN_SECTION && result.id === CODE_SECTION) start = at;
    if (state === BinaryReaderState.BEGIN_FUNCTION_BODY) {
      // The section's count of functions comes before the first, and each one's length before it.
      const skipNumber = (/** @type {number} */ from) =>
        from + module.subarray(from).findIndex((byte) => byte < 128) + 1;
      [copied, pieces] = [skipNumber(bodies.length > 0 ? at : skipNumber(at)), []];
    } else if (state === BinaryReaderState.CODE_OPERATOR) {
      if (previous === OperatorCode.call_indirect && BOUNDS.includes(result.code)) {
        pieces.push(module.subarray(copied, (copied = at)), Uint8Array.of(OperatorCode.nop));
      }
      previous = result.code;
    } else if (state === BinaryReaderState.END_FUNCTION_BODY) {
      bodies.push(withLength([...pieces, module.subarray(copied, (end = reader.position))]));
    }
  }
  const code = withLength([Uint8Array.from(leb128(bodies.length)), ...bodies]);
  const padded = Buffer.concat([module.subarray(0, start + 1), code, module.subarray(end)]);
  if (!WebAssembly.validate(padded)) throw new Error("padding the indirect calls has spoilt the module");
  return padded;
}
