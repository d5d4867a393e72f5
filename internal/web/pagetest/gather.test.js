import assert from "node:assert/strict";
import { test } from "node:test";
import { gather } from "../page/js/gather.js";

const bytes = (hex) => Buffer.from(hex.replaceAll(" ", ""), "hex");
const line = (value) => Buffer.from(`${JSON.stringify(value)}\n`);

function streamOf(pieces, size) {
  const all = Buffer.concat(pieces);
  return ReadableStream.from(
    Array.from({ length: Math.ceil(all.length / size) }, (_, i) => all.subarray(i * size, (i + 1) * size)),
  );
}

// TestEveryKindOfHole of tools/site deals the same bytes.
const DEALT = [
  line({ size: 39, idioms: [[65, 257], [65, 771, 16, 517], [14, 257, 1031], [1289, 1547], [1805]] }),
  line({ at: 0, piles: [10, 2, 1, 2, 2, 3, 0, 3, 0, 2, 0, 2, 1, 1, 1] }),
  bytes("fbfcfcfd0bff4180fefe 8102 01 85ff 0200 830407 000100 0104 8003 04 01 fc"),
];

test("every kind of hole is filled from its piles, however the bytes arrive", async () => {
  const module = bytes("418101 418502108304 4184021007 0e02000101 0bfc 4180 ffffffff00010000 02000000fe000000");
  for (const size of [1, 7, 1000]) assert.deepEqual(Buffer.from(await gather(streamOf(DEALT, size))), module);
});

test("each stretch goes to its place, and a near number is near the last of the stretch before", async () => {
  const dealt = [
    line({ size: 5, idioms: [[65, 769]] }),
    line({ at: 3, piles: [1, 1, 0] }),
    bytes("ff 05"),
    line({ at: 0, piles: [2, 1, 0] }),
    bytes("0aff 02"),
  ];
  assert.deepEqual(Buffer.from(await gather(streamOf(dealt, 1000))), bytes("0a4107 4105"));
});

test("a file that is cut short is refused", async () => {
  for (const end of [10, 100, -1]) {
    await assert.rejects(gather(streamOf([Buffer.concat(DEALT).subarray(0, end)], 9)), /too soon/);
  }
});
