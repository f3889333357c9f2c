// The hash of all that web/gridling.html is made from. Run by itself, it fails if that page is stale.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { PAGES } from "./manual.mjs";

const SOURCES = ["Cargo.toml", "Cargo.lock", "build.rs", "LICENSE", "CREDITS.md", "api", "levels", "scripts", "src"];
const OF_THE_WEB = ["dist/build", "dist/tools.sh", "web/package.json", "web/build", "web/page", "web/studio"];
const LEFT_OUT = ["src/**/tests/*", "src/**/tests.rs", "src/platform/desktop/*", "src/cli/*"];

export function hashOfSources() {
  const paths = [...SOURCES, ...OF_THE_WEB, ...PAGES.map((page) => `docs/${page}`)];
  const wanted = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...paths];
  const listing = execFileSync("git", [...wanted, ...LEFT_OUT.map((path) => `:!${path}`)], { encoding: "utf8" });
  const hash = createHash("sha256");
  for (const file of [...new Set(listing.split("\0"))].filter(existsSync).sort()) {
    hash.update(`${file}\0`).update(readFileSync(file)).update("\0");
  }
  return hash.digest("hex");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const recorded = readFileSync("web/gridling.html", "utf8").match(/name="sources" content="(\w+)"/)?.[1];
  if (recorded !== hashOfSources()) {
    console.error("web/gridling.html is stale. Run `dist/build web`, and commit it.");
    process.exit(1);
  }
}
