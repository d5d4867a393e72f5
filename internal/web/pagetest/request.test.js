import assert from "node:assert/strict";
import { test } from "node:test";
import { difference, parseBuild } from "../page/js/build.js";
import { questionOf } from "../page/js/link.js";
import { planOf } from "../page/js/plans/plan.js";
import { sweepAround } from "../page/js/range.js";

test("a later build is sent as its difference from the first", () => {
  for (const [first, other, want] of [
    ["chc=50%\n+ring", "+ring", ""],
    ["chc=50%", "chc=45%\nchd=+= 20%", "chc=45% chd+=20%"],
    ["", "damage=2d6 + 1", "damage=(2d6 + 1)"],
    ["+ring\n+amulet", "+amulet\n+belt", "-ring +belt"],
    ["+fury:3", "+fury:6", "+fury:6"],
    ["+gem", "+gem\n+gem", "+gem"],
  ]) {
    assert.equal(difference(parseBuild(first), parseBuild(other)), want);
  }
});

test("a sweep is suggested around the present value", () => {
  assert.equal(sweepAround("15").over, "1..30");
  assert.equal(sweepAround("40%").over, "0..100%:5%");
  assert.equal(sweepAround("100").over, "0..200:10");
  assert.equal(sweepAround("2d6").over, "1..20");
});

test("pasted counts are typed counts, and a pasted table is a file", () => {
  const request = (data) =>
    planOf(questionOf({ view: "logs", evidence: "counts", model: "chance(1/2)", data })).query.request;
  assert.deepEqual(request("1/2\n\n 3/4 ").saw, ["1/2", "3/4"]);
  const { counts, files } = request("crits,hits\n1,2");
  assert.equal(files[counts], "crits,hits\n1,2");
});

test("a link that names a file asks for it again", () => {
  const { query, hint } = planOf(questionOf({ view: "logs", file: "raid.txt" }));
  assert.equal(query, undefined);
  assert.match(hint, /raid\.txt/);
});
