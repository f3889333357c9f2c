// A player with no window, which runs `check`, `test`, `solve` and `export` away from the page's thread.

import { connect, messageOf } from "../../page/bridge.js";
import { apply } from "../project/mirror.js";

/** @type {Promise<import("../../page/bridge.js").Call>} */
let connecting;

/** @param {Pick<import("../../page/main.js").Player, "modules" | "parts">} page */
async function start({ modules, parts }) {
  /** @type {import("../../page/bridge.js").Services} */
  const services = {
    part: (name) => parts[name],
    wroteFile: (path, bytes) => postMessage({ wrote: [path, bytes.slice()] }),
    removedFile: (path) => postMessage({ wrote: [path, null] }),
  };
  // A line of progress is rubbed out by the next, as on a terminal.
  const call = await connect(modules, services, (line) => postMessage({ line: line.split("\r\x1b[K").at(-1) }));
  call("load", parts.archive);
  call({ project: "clear" });
  return call;
}

onmessage = async ({ data: { page, changes, tool } }) => {
  try {
    const call = await (connecting ??= start(page));
    apply(call, changes);
    const { reply, data } = call({ tool });
    postMessage({ done: { reply, data } });
  } catch (error) {
    postMessage({ refusal: messageOf(error) });
  }
};
