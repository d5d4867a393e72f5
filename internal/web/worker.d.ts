// What Go adds to the worker: the first by wasm_exec.js, the second by cmd/luck-wasm.

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare function luck(question: string, upload: Blob | undefined, progress: (done: number) => void): string | undefined;

declare module "*/wasm_exec.js" {}

// What tools/site adds to the service worker.
declare const BUILD: { folder: string; files: string[]; page: string };
