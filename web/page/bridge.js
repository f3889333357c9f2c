// The page's side of `src/browser/`.

import createCodecs from "codecs";
import createPlayer from "player";

const NOTHING = -1;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const keepingMarks = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * With no half of a surrogate pair, which Rust would refuse.
 * @param {string} text
 */
function wellFormed(text) {
  return keepingMarks.decode(encoder.encode(text));
}

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{ reply: any, data: Bytes, files: Map<string, Bytes> }} Answer
 * @typedef {(call: unknown, data?: Bytes) => Answer} Call It throws if Rust refuses.
 * @typedef {{ player: WebAssembly.Module, codecs?: WebAssembly.Module }} Modules
 */

/**
 * What Rust may ask for, by name. The bytes are good only during the call, and no service may call Rust.
 * @typedef {Record<string, (argument: any, data: Bytes) => Uint8Array | string | null | void>} Services
 */

/**
 * @param {typeof createPlayer} create
 * @param {WebAssembly.Module} code
 * @param {Services} services
 * @param {(line: string) => void} print
 * @returns {Promise<Call>}
 */
async function start(create, code, services, print) {
  /** @type {Answer & { call: unknown, given?: Bytes, refusal?: string }} */
  let current;
  /** @type {Uint8Array} */
  let answer;
  /** @type {Services} */
  const all = {
    ...services,
    call: () => JSON.stringify(current.call, (_, value) => (typeof value === "string" ? wellFormed(value) : value)),
    data: () => current.given,
    decode: (encoding, data) => new TextDecoder(encoding, { ignoreBOM: true }).decode(data),
    reply: (reply) => void (current.reply = reply),
    replyData: (_, data) => void (current.data = data.slice()),
    replyFile: (name, data) => void current.files.set(name, data.slice()),
    refuse: (refusal) => void (current.refusal = refusal),
  };

  /** @type {(request: Uint8Array, data: Bytes) => number} */
  function ask(request, data) {
    const [name, argument] = JSON.parse(decoder.decode(request));
    try {
      const result = all[name](argument, data);
      if (result === null || result === undefined) return NOTHING;
      answer = typeof result === "string" ? encoder.encode(result) : result;
      return answer.length;
    } catch (error) {
      console.warn(name, error);
      answer = encoder.encode(messageOf(error));
      return NOTHING - 1 - answer.length;
    }
  }

  const module = await create({
    ask,
    take: () => answer,
    print,
    printErr: print,
    instantiateWasm: (imports, done) => void WebAssembly.instantiate(code, imports).then(done),
  });
  const wake = module._gridling_wake ?? module._gridling_codecs;
  return (call, given) => {
    current = { call, given, reply: null, data: new Uint8Array(), files: new Map() };
    wake();
    if (current.refusal) throw new Error(current.refusal);
    return current;
  };
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Starts the player, and returns the function that calls it.
 * @param {Modules} modules
 * @param {Services} services
 * @param {(line: string) => void} print
 */
export async function connect(modules, services, print) {
  const callCodecs = modules.codecs && (await start(createCodecs, modules.codecs, {}, print));
  /** @type {Services[string]} */
  const codecs = (job, data) => {
    if (!callCodecs) throw new Error("needs a page that was exported with pictures or sounds");
    return callCodecs(job, data).data;
  };
  return start(createPlayer, modules.player, { ...services, codecs }, print);
}
