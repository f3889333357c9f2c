// The page's side of `bridge.rs`.

import createPlayer from "player";

const NOTHING = -1;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/**
 * What Rust may ask for, by name. The bytes are good only during the call.
 * @typedef {Record<string, (argument: any, data: Uint8Array<ArrayBuffer>) => Uint8Array | string | null | void>} Services
 */

/**
 * Starts the player, and returns the function that calls it.
 * @param {WebAssembly.Module} code
 * @param {Services} services
 * @returns {Promise<(call: unknown) => any>}
 */
export async function connect(code, services) {
  /** @type {{ call: unknown, reply?: unknown, refusal?: string }} */
  let current;
  /** @type {Uint8Array} */
  let answer;
  /** @type {Services} */
  const all = {
    ...services,
    call: () => JSON.stringify(current.call),
    reply: (reply) => void (current.reply = reply),
    refuse: (refusal) => void (current.refusal = refusal),
  };

  /** @type {(request: Uint8Array, data: Uint8Array<ArrayBuffer>) => number} */
  function ask(request, data) {
    const [name, argument] = JSON.parse(decoder.decode(request));
    try {
      const result = all[name](argument, data);
      if (result === null || result === undefined) return NOTHING;
      answer = typeof result === "string" ? encoder.encode(result) : result;
      return answer.length;
    } catch (error) {
      console.warn(name, error);
      answer = encoder.encode(error instanceof Error ? error.message : String(error));
      return NOTHING - 1 - answer.length;
    }
  }

  const player = await createPlayer({
    ask,
    take: () => answer,
    printErr: console.warn,
    instantiateWasm: (imports, done) => void WebAssembly.instantiate(code, imports).then(done),
  });
  return (call) => {
    current = { call };
    player._gridling_wake();
    if (current.refusal) throw new Error(current.refusal);
    return current.reply;
  };
}
