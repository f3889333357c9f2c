import { launch } from "./chromium.mjs";
import { createServer } from "node:http";
import { readFileSync, writeFileSync } from "node:fs";
const s = createServer((q, r) =>
  r.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync("/tmp/w/pb/ours/index.html")),
).listen(0, "127.0.0.1");
const b = await launch();
for (let i = 0; i < 6; i++) {
  const c = await b.newContext({ viewport: { width: 1000, height: 720 } });
  await c.addInitScript(() => {
    window.T = [];
    const m = (n) => T.push(n + ":" + Math.round(performance.now()));
    m("init");
    const w = (o, k, once) => {
      const f = o[k];
      let n = 0;
      o[k] = function (...a) {
        if (n++ >= (once || 1)) return f.apply(this, a);
        m(">" + k);
        const r = f.apply(this, a);
        if (r && r.then) r.then(() => m("<" + k));
        else m("<" + k);
        return r;
      };
    };
    w(HTMLCanvasElement.prototype, "getContext", 2);
    w(WebAssembly, "compileStreaming");
    w(WebAssembly, "instantiate");
    for (const k of ["getExtension", "linkProgram", "getAttribLocation", "texImage2D", "drawElements"])
      w(WebGLRenderingContext.prototype, k);
    w(DOMParser.prototype, "parseFromString");
    const S = JSON.stringify;
    let q = 0;
    JSON.stringify = (v, ...a) => {
      if (q++ < 7) m("call " + S(v).slice(0, 14));
      return S(v, ...a);
    };
    document.addEventListener("DOMContentLoaded", () => m("DCL"));
    addEventListener("gridling-ready", () => m("ready"));
  });
  const p = await c.newPage();
  await p.goto("http://127.0.0.1:" + s.address().port);
  await p.waitForFunction(() => window.gridling);
  if (i > 2) console.log((await p.evaluate(() => T)).join(" "), "\n");
  await c.close();
}
await b.close();
s.close();
