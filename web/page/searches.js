// Runs each search in a worker, so that no frame waits for one. The only way to stop a search is to end its worker.

/**
 * @typedef {import("./bridge.js").Bytes} Bytes
 * @typedef {{ worker: Worker, files?: Bytes, answer?: Bytes, fault?: string }} Searcher
 */

/**
 * @param {string} script the page's own
 * @param {import("./bridge.js").Modules} modules
 * @returns {import("./bridge.js").Services}
 */
export function searches(script, { player }) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  /** @type {Map<number, Searcher>} */
  const busy = new Map();
  /** @type {Searcher[]} */
  const idle = [];
  /** @type {Bytes} */
  let files;
  return {
    searchFiles: (_, bytes) => void (files = bytes.slice()),
    beginSearch(number, question) {
      const earlier = idle.pop();
      /** @type {Searcher} */
      const searcher = { worker: earlier?.worker ?? new Worker(address), files };
      searcher.worker.onmessage = ({ data }) => Object.assign(searcher, data);
      searcher.worker.onerror = (event) => (searcher.fault = event.message ?? "the search could not run");
      searcher.worker.postMessage({
        modules: earlier ? undefined : { player },
        files: earlier?.files === files ? undefined : files,
        question: question.slice(),
      });
      busy.set(number, searcher);
    },
    pollSearch(number) {
      const { answer, fault } = busy.get(number) ?? {};
      if (fault) throw new Error(fault);
      return answer;
    },
    endSearch(number) {
      const searcher = busy.get(number);
      busy.delete(number);
      if (searcher?.answer && idle.length === 0) idle.push(searcher);
      else searcher?.worker.terminate();
    },
  };
}
