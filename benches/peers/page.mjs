// Loads the sites `ours` and `theirs` in a folder, in turn, and prints for each the bytes that it needed and the
// seconds to its first triangles. Then it prints the seconds that the studio takes to show some edits, and those
// that a first hint takes.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { launch } from "../../web/tests/chromium.mjs";

const ROUNDS = 9;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".css": "text/css" };

let served = 0;
const server = createServer((request, response) => {
  const file = join(process.argv[2], request.url);
  if (!existsSync(file)) return response.writeHead(404).end();
  const bytes = readFileSync(file);
  served += bytes.length;
  response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(bytes);
}).listen(0, "127.0.0.1");

function noteFirstDraw() {
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of ["drawArrays", "drawElements"]) {
      const draw = prototype[name];
      prototype[name] = function (...args) {
        window.firstDraw ??= performance.now();
        return draw.apply(this, args);
      };
    }
  }
}

const browser = await launch();
const sides = { ours: [0, []], theirs: [0, []] };
for (let round = 0; round < ROUNDS; round++) {
  for (const [site, figures] of Object.entries(sides)) {
    const context = await browser.newContext({ viewport: { width: 1000, height: 720 } });
    await context.addInitScript(noteFirstDraw);
    const page = await context.newPage();
    served = 0;
    await page.goto(`http://127.0.0.1:${server.address().port}/${site}/index.html`);
    figures[1].push((await (await page.waitForFunction(() => window.firstDraw)).jsonValue()) / 1000);
    figures[0] = served;
    await context.close();
  }
}
const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
await page.addInitScript(noteFirstDraw);
await page.goto(`${new URL("../../web/gridling.html", import.meta.url)}#edit=sokoban`);
await page.waitForFunction(() => window.gridling);
await page.evaluate(() => {
  const noteSave = ({ key, timeStamp }) => key === "s" && Object.assign(window, { saved: timeStamp, firstDraw: null });
  addEventListener("keydown", noteSave, true);
});
await page.locator(".cm-content").focus();
const reloads = [];
for (let round = 0; round < ROUNDS; round++) {
  await page.waitForTimeout(4000);
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(`\nfunction game.draw() draw.grid() draw.text(1, 1, ${round}) end`);
  await page.keyboard.press("Control+s");
  reloads.push((await (await page.waitForFunction(() => window.firstDraw && firstDraw - saved)).jsonValue()) / 1000);
}
await page.close();
const hints = [];
for (let round = 0; round < ROUNDS; round += 2) {
  const context = await browser.newContext();
  await context.addInitScript(() => {
    addEventListener("gridling-ready", () => {
      dispatchEvent(new KeyboardEvent("keydown", { key: "h", code: "KeyH" }));
      window.asked = performance.now();
    });
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      this.addEventListener("message", () => (window.answered = performance.now()));
      post.call(this, message);
    };
  });
  const tab = await context.newPage();
  await tab.goto(`${new URL("../../web/gridling.html", import.meta.url)}#game=klotski`);
  hints.push(
    (await (await tab.waitForFunction(() => window.answered - window.asked, null, { polling: 200 })).jsonValue()) /
      1000,
  );
  await context.close();
}
await browser.close();
server.close();
console.log(JSON.stringify([...Object.values(sides), reloads, hints]));
