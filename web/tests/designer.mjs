// Works the studio as a person would, by typing and clicking.

import { address, inFolder, until, visitor } from "./support.mjs";

export const WIDE = { viewport: { width: 1400, height: 800 }, permissions: ["clipboard-read", "clipboard-write"] };

export async function studioOn(test, game, device = WIDE, before = undefined) {
  return new Designer(await (await visitor(test, device, before)).open(address("--all", `edit=${game}`)));
}

export class Designer {
  constructor(tab) {
    Object.assign(this, { tab, page: tab.page, keys: tab.page.keyboard });
  }

  press(name) {
    const within = this.page.locator("dialog[open]").or(this.page.locator("#studio:not(:has(dialog[open]))"));
    return within.getByRole("button", { name, exact: true }).filter({ visible: true }).first().click();
  }

  /** Waits until the output or the problems show it. */
  see(text, where = ".output") {
    return this.page.locator(where).getByText(text).first().waitFor();
  }

  async command(line) {
    await this.page.locator(".output input").fill(line);
    await this.keys.press("Enter");
  }

  open(path) {
    return this.page.locator(`.list button[title="${path}"]`).click();
  }

  /** Pastes at the end of the file in front, or in place of all of it. */
  async paste(text, isWhole = false) {
    await this.page.locator(".cm-content").focus();
    await this.keys.press(isWhole ? "Control+a" : "Control+End");
    await this.keys.insertText(text);
  }

  async save(text, isWhole) {
    await this.paste(text, isWhole);
    await this.keys.press("Control+s");
  }

  /** The whole of the file in front. */
  async text() {
    await this.page.bringToFront();
    await this.page.locator(".cm-content").focus();
    await this.keys.press("Control+a");
    await this.keys.press("Control+c");
    await this.keys.press("Control+End");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  untilText(pattern) {
    return until(`the text ${pattern}`, async () => pattern.test(await this.text()));
  }

  async play(keys) {
    await this.page.locator(".game canvas").focus();
    for (const key of keys.split(" ")) await this.keys.press(key);
  }

  /** Returns the file that `work` downloads. */
  async download(work, name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), work()]);
    await download.saveAs(inFolder(name));
    return inFolder(name);
  }

  async drop(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...bytes]],
    );
    await this.page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
  }

  untilStored() {
    return this.page.locator("#studio[data-status=stored] .list .changed").first().waitFor({ state: "attached" });
  }
}

/** All that the browser keeps for the page. */
export function everythingStored(tab) {
  return tab.page.evaluate(async () => {
    const done = (request) => new Promise((give) => (request.onsuccess = () => give(request.result)));
    const found = { ...localStorage };
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        found[store] = JSON.stringify(await done(database.transaction(store).objectStore(store).getAll()));
      }
      database.close();
    }
    return found;
  });
}
