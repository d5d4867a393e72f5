// Fuzzes the reader of links. The run is short and seeded; for a long one:
//
//	FUZZ_SECONDS=600 FUZZ_SEED=2 node --test pagetest/link.test.js

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { CHOICES, decode, encode, LISTS, LinkError, LONGEST, questionOf, TEXTS } from "../page/js/link.js";
import { planOf } from "../page/js/plans/plan.js";

const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
const seed = Number(process.env.FUZZ_SEED ?? 1);
// The two properties share the time.
const run = seconds ? { seed, numRuns: Infinity, interruptAfterTimeLimit: seconds * 500 } : { seed, numRuns: 2000 };

const awkward = fc.constantFrom(..."#&=+%*.:/,- \n\0\ufeff", "%2", "%00", "%ff", "+=", "d6", "12", "__proto__");
const text = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 2 })) });

const questions = fc.record(
  Object.fromEntries([
    ...Object.entries(CHOICES).map(([name, values]) => [name, fc.constantFrom(...values)]),
    ...TEXTS.map((name) => [name, text]),
    ...Object.keys(LISTS).map((name) => [name, fc.array(text, { maxLength: 4 })]),
  ]),
  { requiredKeys: [] },
);

/** Links that have been cut, spliced and added to, as chat programs and people do. */
const damaged = fc
  .tuple(questions, fc.nat(), fc.nat(30), fc.oneof(text, fc.constantFrom("&v=1", "&view=", "&roll", "\ud800")))
  .map(([question, at, cut, insert]) => {
    const link = encode(question);
    return link.slice(0, at % link.length) + insert + link.slice((at % link.length) + cut);
  });

test("a question comes back from its link", (t) => {
  let runs = 0;
  const property = fc.property(questions, (fields) => {
    runs++;
    const link = encode(fields);
    assert.match(link, /^#v=1[\w%+&=.-]*(?<!\.)$/);
    assert.deepEqual(decode(link), questionOf(fields));
  });
  fc.assert(property, run);
  t.diagnostic(`${runs} questions`);
});

test("any link is refused, or gives a question that can be asked and linked again", (t) => {
  const count = { opened: 0, refused: 0 };
  const property = fc.property(fc.oneof(damaged, text), (link) => {
    let question;
    try {
      question = decode(link);
    } catch (error) {
      count.refused++;
      assert.ok(error instanceof LinkError && error.message.length < 200, error);
      return;
    }
    count.opened++;
    assert.deepEqual(Object.keys(question), Object.keys(questionOf({})));
    assert.deepEqual(decode(encode(question)), question);
    const { query, hint } = planOf(question, () => true);
    assert.ok(query || hint || ["gallery", "saved"].includes(question.view));
  });
  fc.assert(property, run);
  assert.ok(count.opened > 100 && count.refused > 100);
  t.diagnostic(`${count.opened} links opened, ${count.refused} refused`);
});

test("a refusal names its cause", () => {
  for (const [link, cause] of [
    ["#top", /not one of luck's links/],
    ["#v=1&v=1", /not one of luck's links/],
    ["#v=2&roll=d6", /newer version/],
    ["#v=1&rol=d6", /“rol” means nothing/],
    ["#v=1&constructor=1", /“constructor” means nothing/],
    ["#v=1&view=dic", /“view=dic” means nothing/],
    ["#v=1&life=1&life=2", /“life” twice/],
    [`#v=1${"&build=".repeat(5)}`, /limit of 4/],
    [`#v=1&data=${"1".repeat(LONGEST)}`, /limit of 500000/],
  ]) {
    assert.throws(() => decode(link), cause);
  }
});
