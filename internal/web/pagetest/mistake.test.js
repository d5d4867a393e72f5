import assert from "node:assert/strict";
import { test } from "node:test";
import { mistakeIn } from "../page/js/mistake.js";

/** Returns a text with a problem's place in «». */
function marked(text, file, problem) {
  const span = mistakeIn(text, file, problem);
  return span && `${text.slice(0, span.from)}«${text.slice(span.from, span.to)}»${text.slice(span.to)}`;
}

/** Makes the place that a source has in «». */
function placeOf(file, line, source) {
  return { file, line, source: source.replace(/[«»]/g, ""), start: source.indexOf("«"), end: source.indexOf("»") - 1 };
}

test("a mistake is found in a program", () => {
  for (const [want, source] of [
    ["1 + «x»", "1 + «x»"],
    [" poe: 1 + «x» ", "1 + «x»"],
    ["1\n2 + «x»", "1\r\n2 + «x»"],
  ]) {
    assert.equal(marked(want.replace(/[«»]/g, ""), undefined, { message: "", place: placeOf("", 1, source) }), want);
  }
  assert.equal(marked("2 * 1 + x", undefined, { message: "", place: placeOf("", 1, "1 + «x»") }), undefined);
  assert.equal(marked("x", undefined, { message: "", place: placeOf("A.yaml", 1, "«x»") }), undefined);
  assert.equal(marked("x", undefined, { message: "A.yaml:1: no" }), undefined);
});

test("a mistake is found in a value of YAML, however that is written", () => {
  for (const [want, line, source] of [
    ["game: d3\nroll: hit + «x»(d6) # why", 2, "hit + «x»(d6)"],
    ["roll: |\n  let a = 1\n  a + «x»\nstats:", 3, "let a = 1\na + «x»\n"],
    ["roll: >\n  1 +\n  «x»\nstats:", 2, "1 + «x»\n"],
    ['stats: {a: 5, b: "1 +«»"}', 1, "1 +«»"],
    ["stats: {x: 2 * x, y: «x»}", 1, "«x»"],
    ["a: x\nb: «x»\nc: x", 2, "«x»"],
    ['  «roll: "\\"a\\" + x"»', 1, '"a" + «x»'],
  ]) {
    const place = placeOf("A.yaml", line, source);
    assert.equal(marked(want.replace(/[«»]/g, ""), "A.yaml", { message: "", place }), want);
  }
});

test("a message that names a line marks it, or the word that it quotes", () => {
  const text = "game: d3\nstats: {damage: 1, dam: 2}\n  x";
  assert.equal(marked(text, "A.yaml", { message: 'A.yaml:2: no stat "dam"' }), text.replace("dam:", "«dam»:"));
  assert.equal(marked(text, "A.yaml", { message: "A.yaml:9: this is not valid YAML" }), text.replace("x", "«x»"));
  assert.equal(mistakeIn(text, "A.yaml", { message: "A.yaml:1: unknown game" }).message, "unknown game");
  assert.equal(marked(text, "A.yaml", { message: "B.yaml:1: unknown game" }), undefined);
});
