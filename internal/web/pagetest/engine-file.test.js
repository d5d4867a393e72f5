import assert from "node:assert/strict";
import { test } from "node:test";
import { gather } from "../page/js/engine-file.js";

// TestDeal of tools/site deals the same bytes.
test("operands go back after their opcodes, and the data stays as it is", () => {
  const [header, data] = ["0061736d01000000", "0b024107"];
  const head = "12000000 03000000  41000000 02000000  41010000 01000000  42000000 01000000";
  const bytes = (hex) => Uint8Array.from(Buffer.from(hex.replaceAll(" ", ""), "hex"));
  const dealt = bytes(`${head} 8105 01 41 ${header} 0a08 41 42 41 0b ${data}`);
  assert.deepEqual(gather(dealt.buffer), bytes(`${header} 0a08 418101 4241 4105 0b ${data}`));
});
