// Runs one tool at a time in a worker. Another takes over from one that is under way.

import { worker as script } from "built";

import { Mirror } from "../project/mirror.js";

/** @typedef {Pick<import("../../page/bridge.js").Answer, "reply" | "data">} Done */

const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

export class Runner {
  /** @type {Worker | undefined} */
  #worker;
  #mirror = new Mirror();
  /** @type {((done: Done?) => void) | undefined} */
  #finish;

  /**
   * @param {import("../../page/main.js").Player} player
   * @param {import("../../page/main.js").Listener} listener
   */
  constructor({ modules, parts }, listener) {
    this.page = { modules, parts };
    this.listener = listener;
  }

  get isBusy() {
    return !!this.#finish;
  }

  stop() {
    if (this.isBusy) this.close();
  }

  close() {
    this.#finish?.(null);
    this.#discard();
  }

  /**
   * @param {import("../project/project.js").Project} project
   * @param {unknown} tool as `tools.rs` takes it
   * @returns {Promise<Done?>} null if it is stopped
   */
  run(project, tool) {
    this.stop();
    const page = this.#worker ? undefined : this.page;
    const worker = (this.#worker ??= new Worker(address));
    worker.postMessage({ page, changes: this.#mirror.catchUp(project.files), tool });
    return new Promise((finish, refuse) => {
      this.#finish = finish;
      /** @param {string} cause */
      const fail = (cause) => {
        // It may have run out of memory half way.
        this.#discard();
        refuse(new Error(cause));
      };
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data: { line, wrote, done, refusal } }) => {
        if (line !== undefined) this.listener.print(line);
        if (wrote) this.listener.changed?.(wrote[0], wrote[1]);
        if (refusal) fail(refusal);
        if (!done) return;
        this.#finish = undefined;
        finish(done);
      };
    });
  }

  #discard() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    [this.#worker, this.#mirror, this.#finish] = [undefined, new Mirror(), undefined];
  }
}
