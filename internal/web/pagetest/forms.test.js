import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { FIELDS } from "../page/js/generated/options.js";
import { labelsOf } from "../page/js/labels.js";
import { CHOICES, questionOf } from "../page/js/link.js";
import { boxesOf } from "../page/js/plans/call.js";
import { planOf } from "../page/js/plans/plan.js";
import { find, remember, textEntry, write } from "../page/js/views/fight/yaml.js";
import { readRuns, writeRuns } from "../page/js/views/logs/runs.js";

test("some view asks each command of the table, and each of its options has a name", () => {
  const filled = { roll: ["d6"], yaml: ["rotation: [a]"], chance: "1", game: "d3", data: "1", vary: "a", fight: "1" };
  const asked = new Set();
  for (const view of CHOICES.view)
    for (const ask of CHOICES.ask)
      for (const evidence of CHOICES.evidence)
        for (const [model, rule] of [[""], ["d6"], ["d6", "a"]]) {
          const q = questionOf({ ...filled, view, ask, evidence, model, rule: rule ?? "" });
          const { command } = planOf(q);
          if (command) asked.add(command);
          for (const [name] of command ? boxesOf(q, command) : []) assert.ok(labelsOf(view)[name] && name in q, name);
        }
  assert.deepEqual([...asked].sort(), Object.keys(FIELDS).sort());
});

test("an option that has no box in a view changes nothing there", () => {
  const { request } = planOf(questionOf({ roll: ["d6"], life: "100", length: "60", seed: "3" })).query;
  assert.deepEqual([request.life, request.length, request.seed], [undefined, undefined, undefined]);
});

test("runs come back from their text", () => {
  const cell = fc.stringMatching(/^[\w,+:]*$/);
  const runs = fc.array(fc.record({ label: cell, effects: cell, crits: cell, hits: cell }), { minLength: 1 });
  fc.assert(
    fc.property(runs, (runs) => assert.deepEqual(readRuns(writeRuns(runs)), structuredClone(runs))),
    { seed: 1 },
  );
  assert.equal(readRuns("crits;hits\n1;2"), undefined);
});

test("only the entry that changes is written again", () => {
  const stat = (key, text, lines, rest) => ({ key, kind: "text", text, lines, ...rest });
  const items = [
    stat("a", "1", ["    a:   1"]),
    stat("b", "2", ["    b: 2 # why"], { comments: "# why", above: [""] }),
  ];
  const stats = { key: "Stats", kind: "map", indent: 4, lines: ["Stats: # mine"], items };
  const root = remember({ kind: "map", indent: 0, items: [stats], below: ["# end"] });
  find(find(root, "stats"), "b").text = "x: y";
  items.push(textEntry("3", "c"));
  root.items.push({ key: "procs", kind: "list", items: [{ kind: "map", items: [textEntry("max(1, 2)", "if")] }] });
  assert.equal(
    write(root),
    'Stats: # mine\n    a:   1\n\n    b: "x: y" # why\n    c: 3\nprocs:\n  - {if: "max(1, 2)"}\n# end\n',
  );
});
