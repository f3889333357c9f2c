// The browser's local storage, and a player's backup of it.

/** @type {import("./bridge.js").Services} */
export const storage = {
  read: (key) => localStorage.getItem(key),
  remove: (key) => localStorage.removeItem(key),
  list: (folder) => JSON.stringify(Object.keys(localStorage).filter((key) => key.startsWith(`${folder}/`))),
  write(key, bytes) {
    try {
      localStorage.setItem(key, new TextDecoder().decode(bytes));
    } catch (error) {
      throw error instanceof DOMException && error.name === "QuotaExceededError" ? new Error("full") : error;
    }
    if (key.includes("/scores/")) askToLast();
  },
  download: (_, bytes) => download(`${document.title} backup.json`, bytes),
};

/**
 * @param {string} name
 * @param {import("./bridge.js").Bytes} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers read it only once the user has chosen a place.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

let hasAsked = false;

/** Some browsers ask the player, so this waits until there is something to lose. */
export function askToLast() {
  if (!hasAsked) navigator.storage?.persist?.().catch(console.warn);
  hasAsked = true;
}
