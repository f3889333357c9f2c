// Asks the user for files.

/**
 * The browser may collect an input that nothing refers to, and the user's choice with it.
 * @type {HTMLInputElement}
 */
let chooser;

/**
 * @param {(files: File[]) => void} take
 * @param {string} [accept] The kinds of one file. Without it, any number of any kind may be chosen.
 */
export function chooseFiles(take, accept = "") {
  chooser = Object.assign(document.createElement("input"), { type: "file", accept, multiple: !accept });
  chooser.onchange = () => take([...(chooser.files ?? [])]);
  chooser.click();
}
