// Exports pages, and plays them in headless Chromium as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

import { launch } from "./chromium.mjs";

export const DESKTOP = { viewport: { width: 1000, height: 720 } };
export const UPRIGHT = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const ON_ITS_SIDE = { ...UPRIGHT, viewport: { width: 740, height: 360 }, deviceScaleFactor: 2.625 };
/** The dark theme's. */
export const [BACKGROUND, INK, ACCENT] = [0x14171f, 0xeceff4, 0x5b96f7];

/** When a test gives up. It is no measure of speed: on a busy machine, a check in WebKit's worker takes over 20 s. */
const WAIT_MS = Number(process.env.GRIDLING_WAIT_MS ?? 90_000);

const binary = resolve(process.env.GRIDLING_BINARY ?? `${process.env.CARGO_TARGET_DIR ?? "target"}/debug/gridling`);
const folder = mkdtempSync(join(tmpdir(), "gridling 网页"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function gridling(args, input = "") {
  const env = { ...process.env, GRIDLING_HOME: join(folder, "home") };
  return execFileSync(binary, args, { cwd: folder, env, input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export function write(file, text) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), text);
}

export function inFolder(file) {
  return join(folder, file);
}

/** The file of a game's page, or with `--all` the committed page of every game. */
export function exported(game) {
  const file = game === "--all" ? resolve("web/gridling.html") : inFolder(`${game}.html`);
  if (!existsSync(file)) gridling(["export", game, file]);
  return file;
}

export function address(game, link = "") {
  return pathToFileURL(exported(game)).href + (link && `#${link}`);
}

export async function until(what, look) {
  for (const end = Date.now() + WAIT_MS; Date.now() < end; await new Promise((done) => setTimeout(done, 40))) {
    const seen = await look();
    if (seen) return seen;
  }
  assert.fail(`never saw ${what}`);
}

/** A browser of its own, which is closed when the test ends. `before` runs ahead of each page's scripts. */
export async function visitor(test, device = DESKTOP, before = undefined) {
  const context = await browser.newContext(device);
  if (before) await context.addInitScript(before);
  const tab = new Tab(await context.newPage(), device.deviceScaleFactor ?? 1);
  tab.devTools = await context.newCDPSession(tab.page);
  test.after(async () => {
    await context.close();
    assert.deepEqual(tab.errors, []);
  });
  return tab;
}

class Tab {
  errors = [];
  requests = [];

  constructor(page, density) {
    page.setDefaultTimeout(WAIT_MS);
    Object.assign(this, { page, density, frame: page.mainFrame() });
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("request", (request) => this.requests.push(request.url()));
  }

  async open(url) {
    await this.page.goto("about:blank");
    // A link from a file has only the file's name.
    const beside = url.startsWith("gridling.html") ? address("--all") : pathToFileURL(inFolder("page.html"));
    await this.page.goto(new URL(url, beside).href);
    return this.ready();
  }

  async ready() {
    await this.frame.waitForFunction(() => window.gridling || document.getElementById("message").textContent);
    assert.equal(await this.frame.textContent("#message"), "");
    return this;
  }

  /** A second tab of the same browser. */
  async another() {
    const tab = new Tab(await this.page.context().newPage(), this.density);
    tab.page.on("pageerror", (error) => this.errors.push(error.message));
    return tab;
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  command(line) {
    return this.frame.evaluate((line) => window.gridling.command(line), line);
  }

  /** From 0. */
  async chooseInPauseMenu(place) {
    for (const key of ["Escape", ...Array(place).fill("ArrowDown"), "Enter"]) {
      await this.page.keyboard.press(key);
      await this.picture();
    }
  }

  async state() {
    return (await this.command("state")).result;
  }

  untilReply(what, isSo) {
    return until(what, async () => isSo(await this.command("state")));
  }

  stored() {
    return this.frame.evaluate(() => ({ ...localStorage }));
  }

  async picture() {
    await this.frame.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return new Picture(PNG.sync.read(await this.page.screenshot()), this.density);
  }

  /** The box around the pixels of one colour, once there are some. */
  find(colour, within) {
    return until(`the colour ${colour.toString(16)}`, async () => (await this.picture()).box(colour, within));
  }

  /** Each step is where the fingers are. They rest at the last for as long as `rest` takes. */
  async touch(steps, rest = undefined) {
    const send = (type, places) =>
      this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
    // Sent together, so that a slow machine makes no long press of a tap.
    const sent = steps.map((places, at) => send(at === 0 ? "touchStart" : "touchMove", places));
    if (rest) await Promise.all(sent).then(rest);
    await Promise.all([...sent, send("touchEnd", [])]);
  }

  tap(at) {
    return this.touch([[at]]);
  }

  swipe([x, y], [across, down]) {
    return this.touch([0, 0.5, 1].map((part) => [[x + part * across, y + part * down]]));
  }
}

class Picture {
  constructor({ width, height, data }, density) {
    Object.assign(this, { width, height, data, density });
  }

  /** Places are in points. `colour` may be a test of red, green and blue. */
  box(colour, [left, top, right, bottom] = [0, 0, Infinity, Infinity]) {
    const isIt =
      typeof colour === "function" ? colour : (red, green, blue) => ((red << 16) | (green << 8) | blue) === colour;
    const found = { left: Infinity, top: Infinity, right: 0, bottom: 0, pixels: 0 };
    for (let y = Math.ceil(top * this.density); y < Math.min(this.height, bottom * this.density); y++) {
      for (let x = Math.ceil(left * this.density); x < Math.min(this.width, right * this.density); x++) {
        const at = 4 * (y * this.width + x);
        if (!isIt(this.data[at], this.data[at + 1], this.data[at + 2])) continue;
        found.left = Math.min(found.left, x / this.density);
        found.top = Math.min(found.top, y / this.density);
        found.right = Math.max(found.right, (x + 1) / this.density);
        found.bottom = (y + 1) / this.density;
        found.pixels += 1;
      }
    }
    return found.pixels > 0 ? found : null;
  }
}

export function middle(box) {
  return cell(box, [1, 1], [1, 1]);
}

/** The middle of a cell, in a board of `rows` and `cols` that fills `box`. */
export function cell({ left, top, right, bottom }, [rows, cols], [row, col]) {
  return [left + ((right - left) * (col - 0.5)) / cols, top + ((bottom - top) * (row - 0.5)) / rows];
}

/** Minesweeper's covered cells. */
export const isCovered = (red, green, blue) =>
  red > 65 && red < 90 && green > 90 && green < 115 && blue > 130 && blue < 165;
