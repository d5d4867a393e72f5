import assert from "node:assert/strict";
import { test } from "node:test";
import { gather } from "../page/js/gather.js";

const bytes = (hex) => Uint8Array.from(Buffer.from(hex.replaceAll(" ", ""), "hex"));

// TestEveryKindOfHole of tools/site deals the same bytes.
test("every kind of hole is filled from its piles", () => {
  const layout = {
    size: 39,
    piles: [10, 2, 1, 2, 2, 3, 0, 3, 0, 2, 0, 2, 1, 1, 1],
    idioms: [[65, 257], [65, 771, 16, 517], [14, 257, 1031], [1289, 1547], [1805]],
  };
  const piles = bytes("fbfcfcfd0bff4180fefe 8102 01 85ff 0200 830407 000100 0104 8003 04 01 fc");
  const dealt = Uint8Array.from([...Buffer.from(`${JSON.stringify(layout)}\n`), ...piles]);
  const module = bytes("418101 418502108304 4184021007 0e02000101 0bfc 4180 ffffffff00010000 02000000fe000000");
  assert.deepEqual(gather(dealt.buffer), module);
});
