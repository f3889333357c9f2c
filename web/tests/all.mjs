// Every page test in one process, so that each page is exported once.

import { readdirSync } from "node:fs";

const files = readdirSync(new URL(".", import.meta.url)).filter((file) => file.endsWith(".test.mjs"));
const imports = files.sort().map((file) => `import "${new URL(file, import.meta.url)}";`);
// As one module, so that every test is known before the first runs. The browser is closed as soon as none is waiting.
await import(`data:text/javascript,${encodeURIComponent(imports.join("\n"))}`);
