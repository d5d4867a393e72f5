import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assemble } from "../page/js/assemble.js";
import { EngineFiles, PATIENCE } from "../page/js/engine-file.js";

const bytes = (hex) => Uint8Array.from(Buffer.from(hex.replaceAll(" ", ""), "hex"));

// TestSplit of tools/site makes the same parts.
test("each part fills its own gaps", () => {
  const [head, data] = ["0061736d01000000", "0b07 010041000b016d"];
  const [one, two] = ["0a 00410041 01 3a0000000b", "0a 00410041 02 3a0000000b"];
  const parts = [`${head} 0a24 04 ${two} ${one} 0163 ${two} ${data}`, "026262", "0161 0164"].map(bytes);
  assert.deepEqual(assemble(parts.slice(0, 1)), parts[0]);
  assert.deepEqual(assemble(parts.slice(0, 2)), bytes(`${head} 0a9c80808000 04 ${two} 026262 0163 ${two} ${data}`));
  assert.deepEqual(assemble(parts), bytes(`${head} 0a8a80808000 04 0161 026262 0163 0164 ${data}`));
  assert.throws(() => assemble([parts[0], parts[1], bytes("0161")]), /do not fit/);
});

const FILE = gzipSync('{"size":2,"idioms":[]}\n{"at":0,"piles":[2]}\nhi');

/** Returns two parts, whose bytes come only as the test sends them. */
function engineFiles(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const senders = [];
  t.mock.method(globalThis, "fetch", async () => new Response(new ReadableStream({ start: (c) => senders.push(c) })));
  let heard;
  const list = ["a", "b"].map((file) => ({ file, size: FILE.length, users: [] }));
  const files = new EngineFiles("http://127.0.0.1/", list, () => heard());
  const send = (i, from, to) =>
    new Promise((resolve) => {
      heard = resolve;
      senders[i].enqueue(FILE.subarray(from, to));
      if (to === undefined) senders[i].close();
    });
  return { files, send };
}

test("a slow download has not stalled, nor has one that waits for another", async (t) => {
  const { files, send } = engineFiles(t);
  const parts = files.first(2);
  for (let i = 0; i < 5; i++) {
    await send(0, i, i + 1);
    t.mock.timers.tick(PATIENCE - 1);
  }
  assert.equal(files.done(2), 5 / (2 * FILE.length));
  await send(0, 5);
  await send(1, 0);
  assert.deepEqual(await parts, [bytes("6869"), bytes("6869")]);
});

test("after a stall, only what is missing is fetched again", async (t) => {
  const { files, send } = engineFiles(t);
  const parts = files.first(2);
  await send(0, 0);
  await files.first(1);
  await send(1, 0, 5);
  t.mock.timers.tick(PATIENCE);
  await assert.rejects(parts, /stalled/);
  const again = files.first(2);
  await send(2, 0);
  assert.equal((await again).length, 2);
  assert.equal(fetch.mock.callCount(), 3);
});
