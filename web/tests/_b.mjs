// One game and one edit, in Firefox and in WebKitGTK. Each is driven through WebDriver, on a screen of its own.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";

import { PNG } from "pngjs";

import { address, until } from "./support.mjs";

const [RIGHT, CONTROL, END, RELEASE] = ["\uE014", "\uE009", "\uE010", "\uE000"];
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

/** Returns the function that sends a command to a new session. */
async function start(t, driver, capabilities) {
  const port = await freePort();
  const flags = ["-a", "-s", "-screen 0 1280x800x24", driver, `--port=${port}`];
  const child = spawn("xvfb-run", flags, { detached: true, stdio: "ignore" });
  const send = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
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
  return (path, body) => send(body ? "POST" : "GET", session + path, body);
}

for (const [name, [driver, capabilities]] of Object.entries(BROWSERS)) {
  const skip = spawnSync("which", [driver]).status !== 0 && !process.env.GRIDLING_NO_SKIP && `${driver} is absent`;
  test(`${name} plays a game to its win, and reloads an edit`, { skip }, async (t) => {
    const send = await start(t, driver, capabilities);
    const run = (script) => send("/execute/sync", { script: `return ${script}`, args: [] });
    const open = async (url) => {
      await send("/url", { url: "about:blank" });
      await send("/url", { url });
      await until("the game", () => run("!!window.gridling || document.getElementById('message').textContent"));
      console.log(url, await run("L"));
      assert.equal(await run("document.getElementById('message').textContent"), "");
    };
    const type = async (value, text) => {
      const [found] = Object.values(await send("/element", { using: "css selector", value }));
      await send(`/element/${found}/value`, { text });
    };

    await open("file:///tmp/w/s1.html");
    await until("the apple", async () => {
      const { data } = PNG.sync.read(Buffer.from(await send("/screenshot"), "base64"));
      return data.includes(Buffer.from([0xdd, 0x2e, 0x44, 0xff, 0xdd, 0x2e, 0x44, 0xff]));
    });
    await open("file:///tmp/w/s2.html#" + `game=sokoban&set=${encodeURIComponent("map=######\\n#@$ .#\\n######")}`);
    await type("canvas", RIGHT + RIGHT);
    await until("the win", async () => (await run("gridling.command('state').status")) === "won");

    await open("file:///tmp/w/s2.html#" + "edit=2048");
    await type(".cm-content", `${CONTROL}${END}${RELEASE}function game.text() return nil + 1 end`);
    await new Promise((d) => setTimeout(d, 5000));
    console.log(
      await run(
        '[L, document.querySelector(".output").innerText, document.querySelector(".cm-content").innerText.slice(-100)]',
      ),
    );
    await until("the problem", () => run("/arithmetic/.test(document.querySelector('.problems').textContent)"));
    await until("the stored edit", () => run("!!document.querySelector('[data-status=stored] .changed')"));
  });
}
