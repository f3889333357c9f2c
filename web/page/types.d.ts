/** Emscripten's loader, which `dist/build` supplies. */
declare module "player" {
  export default function createPlayer(settings: {
    ask(request: Uint8Array, data: Uint8Array<ArrayBuffer>): number;
    take(): Uint8Array;
    printErr(line: string): void;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  }): Promise<{ _gridling_wake(): void }>;
}

interface Window {
  /** There once the game is ready. */
  gridling?: { command(line: string): object };
  /** The page's own scripts call these as they arrive. */
  playerPart(base85: string, length: number): void;
  archivePart(base64: string): void;
}
