/** Emscripten's loaders, which `dist/build` supplies. */
declare module "player" {
  export default function create(settings: {
    ask(request: Uint8Array, data: Uint8Array<ArrayBuffer>): number;
    take(): Uint8Array;
    print(line: string): void;
    printErr(line: string): void;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  }): Promise<Record<string, () => void>>;
}

declare module "codecs" {
  export { default } from "player";
}

/** What `build/parts.mjs` gathers for the studio. */
declare module "built" {
  export const api: import("../build/api.mjs").Entry[];
  /** As HTML, by the name of each page's file. */
  export const manual: Record<string, { title: string; html: string }>;
  export const styles: string;
  export const worker: string;
}

interface Window {
  /** There once the game is ready. */
  gridling?: { command(line: string): object };
  gridlingStudio: typeof import("../studio/main.js");
  /** The page's own scripts call it as they arrive. */
  part(name: string, length: number, base122: string): void;
}
