// Fetches the static site's engine, and unpacks it.

import { gather } from "./gather.js";

/**
 * @param {(done: number) => void} progress
 * @returns {Promise<WebAssembly.Module>}
 */
export async function download(progress) {
  const response = await fetch("engine.bin");
  if (!response.ok || !response.body) throw new Error(response.statusText);
  const size = Number(response.headers.get("Content-Length"));
  let received = 0;
  /** @type {TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>} */
  const counter = new TransformStream({
    transform(chunk, out) {
      received += chunk.length;
      progress(size ? received / size : -1);
      out.enqueue(chunk);
    },
  });
  const piles = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(gather(await new Response(piles).arrayBuffer()));
}
