// A page has one script. It also runs in each worker that searches, so that the page needs no second copy.

if (globalThis.document) {
  const script = document.currentScript?.textContent ?? "";
  import("./main.js").then(({ start }) => start(script));
} else {
  import("./search-worker.js");
}
