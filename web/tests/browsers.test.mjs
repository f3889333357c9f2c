// One game and one edit, in Firefox and in WebKitGTK. Each is driven through WebDriver, on a screen of its own.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";

import { PNG } from "pngjs";

import { address, until } from "./support.mjs";

const [LEFT, RIGHT, ENTER] = ["\uE012", "\uE014", "\uE007"];
const BROWSERS = {
  Firefox: ["geckodriver", { "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } } }],
  WebKitGTK: ["WebKitWebDriver", {}],
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a session. */
async function start(t, driver, capabilities, settings = {}) {
  const port = await freePort();
  const flags = ["-a", "-s", "-screen 0 1280x800x24", driver, `--port=${port}`];
  const env = { ...process.env, ...settings };
  const child = spawn("xvfb-run", flags, { detached: true, stdio: "ignore", env });
  const send = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      signal: AbortSignal.timeout(120_000),
      method,
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.message}`);
    return value;
  };
  let session;
  t.after(async () => {
    if (session) await send("DELETE", session).catch(() => {});
    process.kill(-child.pid);
  });
  await until("the driver", () => send("GET", "/status").catch(() => false));
  session = `/session/${(await send("POST", "/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
  const order = (path, body) => send(body ? "POST" : "GET", session + path, body);
  const run = (script) => order("/execute/sync", { script: `return ${script}`, args: [] });
  const open = async (url) => {
    await order("/url", { url: "about:blank" });
    await order("/url", { url });
    await until("the game", () => run("!!window.gridling || document.getElementById('message').textContent"));
    assert.equal(await run("document.getElementById('message').textContent"), "");
  };
  return { send: order, run, open };
}

function lacking(driver) {
  return spawnSync("which", [driver]).status !== 0 && !process.env.GRIDLING_NO_SKIP && `${driver} is absent`;
}

// Whether its interpreter or a compiler runs a function is otherwise a matter of timing.
test("WebKit's interpreter survives a refused move", { skip: lacking("WebKitWebDriver") }, async (t) => {
  const { run, open } = await start(t, "WebKitWebDriver", {}, { JSC_useBBQJIT: "0", JSC_useOMGJIT: "0" });
  await open(address("boxes"));
  const replies = await run("[1, 2].map(() => gridling.command('line 1 1 up').error ?? 'done')");
  assert.deepEqual(replies, ["done", "That line is already drawn"]);
});

for (const [name, [driver, capabilities]] of Object.entries(BROWSERS)) {
  test(`${name} plays a game to its win, and reloads an edit`, { skip: lacking(driver) }, async (t) => {
    const { send, run, open } = await start(t, driver, capabilities);
    const act = (actions) => send("/actions", { actions: [{ type: "key", id: "keys", actions }] });
    const type = (text) => act([...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))));

    await open(address("snake"));
    await until("the apple", async () => {
      const { data } = PNG.sync.read(Buffer.from(await send("/screenshot"), "base64"));
      return data.includes(Buffer.from([0xdd, 0x2e, 0x44, 0xff, 0xdd, 0x2e, 0x44, 0xff]));
    });
    await open(address("--all", `game=sokoban&set=${encodeURIComponent("map=######\\n#@$ .#\\n######")}`));
    await type(LEFT + RIGHT + RIGHT);
    await until("the win", async () => (await run("gridling.command('state').status")) === "won");

    await open(address("--all", "edit=sokoban"));
    await run("document.querySelector('.cm-content').focus()");
    await type(`error(12345)${ENTER}`);
    await until("the problem", () => run("/12345/.test(document.querySelector('.problems').textContent)"));
    await run("document.querySelector('.output input').focus()");
    await type(`check boxes${ENTER}`);
    await until("the worker's check", () => run("/0 problems/.test(document.querySelector('.log').textContent)"));
    await until("the stored edit", () => run("!!document.querySelector('[data-status=stored] .changed')"));
  });
}
