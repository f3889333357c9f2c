import { launch } from "./chromium.mjs";
import { createServer } from "node:http";
import { readFileSync } from "node:fs";
const s = createServer((q, r) =>
  r.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync("/tmp/w/pb/ours/index.html")),
).listen(0, "127.0.0.1");
const b = await launch();
for (let i = 0; i < 3; i++) {
  const c = await b.newContext({ viewport: { width: 1000, height: 720 } });
  const p = await c.newPage();
  if (i == 2)
    await b.startTracing(p, {
      categories: [
        "devtools.timeline",
        "v8",
        "v8.wasm",
        "disabled-by-default-v8.wasm.detailed",
        "blink",
        "blink.user_timing",
        "disabled-by-default-v8.compile",
        "toplevel",
      ],
    });
  await p.goto("http://127.0.0.1:" + s.address().port);
  await p.waitForFunction(() => window.gridling);
  if (i == 2) {
    const ev = JSON.parse(await b.stopTracing()).traceEvents;
    const R = ev.find((e) => e.name == "gridling-ready");
    const k = {},
      th = {},
      nm = {};
    for (const e of ev) if (e.name == "thread_name") nm[e.pid + ":" + e.tid] = e.args.name;
    for (const e of ev) {
      if (!e.dur || e.ts > R.ts) continue;
      const main = e.pid == R.pid && e.tid == R.tid;
      const key = (main ? "" : "[" + nm[e.pid + ":" + e.tid] + "] ") + e.name;
      k[key] ??= [0, 0, 0];
      k[key][0] += e.dur / 1e3;
      k[key][1] += (e.tdur || 0) / 1e3;
      k[key][2]++;
    }
    console.log(
      Object.entries(k)
        .sort((a, b) => b[1][0] - a[1][0])
        .slice(0, 42)
        .map(([n, v]) => n.slice(0, 70) + " " + v.map(Math.round))
        .join("\n"),
    );
  }
  await c.close();
}
await b.close();
s.close();
