// Fetches the static site's engine, and unpacks it.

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

/**
 * Undoes deal of tools/site, which describes the layout.
 * @param {ArrayBuffer} buffer
 */
export function gather(buffer) {
  const words = new DataView(buffer);
  /** @param {number} index */
  const word = (index) => words.getUint32(4 * index, true);
  const [dealt, piles] = [word(0), word(1)];
  const bytes = new Uint8Array(buffer);
  /** Where each pile has got to, or 0 if there is no such pile. */
  const tops = new Int32Array(512);
  let rest = 8 + 8 * piles;
  const module = new Uint8Array(bytes.length - rest);
  for (let i = 1; i <= piles; i++) {
    tops[word(2 * i)] = rest;
    rest += word(2 * i + 1);
  }
  for (let i = 0; i < dealt; ) {
    const opcode = bytes[rest++] ?? 0;
    module[i++] = opcode;
    for (let pile = opcode, top = tops[pile]; top && i < dealt; pile |= 256, top = tops[pile]) {
      const byte = bytes[top] ?? 0;
      module[i++] = byte;
      tops[pile] = top + 1;
      if (byte < 0x80) break;
    }
  }
  module.set(bytes.subarray(rest), dealt);
  return module;
}
