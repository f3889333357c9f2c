// A player with no window, which answers one search at a time.

import { connect, messageOf } from "./bridge.js";

/** @type {Promise<import("./bridge.js").Call>} */
let connecting;

onmessage = async ({ data: { modules, files, question } }) => {
  try {
    const call = await (connecting ??= connect(modules, {}, console.warn));
    if (files) call("search_files", files);
    postMessage({ answer: call("search", question).data });
  } catch (error) {
    postMessage({ fault: messageOf(error) });
  }
};
