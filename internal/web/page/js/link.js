// A question, and the link that holds it: #v=1&view=dice&roll=3d6
//
// Links have to open for ever. Fields and choices may be added, but none is ever
// removed or given another meaning, and an absent field always means an empty one.

const VERSION = "1";

/** The most characters in a link. */
export const LONGEST = 500_000;

/** Fields with a few possible values, of which the first is the default. */
export const CHOICES = /** @type {const} */ ({
  view: ["dice", "builds", "drops", "logs", "gallery", "fight", "games", "saved"],
  ask: ["odds", "explain", "sweep", "solve", "kill", "weights", "best", "plan", "roll", "program"],
  chart: ["", "exactly", "at-least", "at-most"],
  dialect: ["", "roll20", "foundry", "avrae", "anydice"],
  evidence: ["log", "counts", "rolls", "wishes", "samples"],
  kind: ["", "spell", "dot", "melee", "all"],
  by: ["", "spell", "buffs", "spell,buffs"],
  play: ["", "best"],
  exact: ["", "yes"],
  all: ["", "yes"],
  both: ["", "yes"],
  estimate: ["", "yes"],
  exhaustive: ["", "yes"],
  highest: ["", "yes"],
  lowest: ["", "yes"],
  mean: ["", "yes"],
  policy: ["", "yes"],
  shared_pity: ["", "yes"],
  skip_first: ["", "yes"],
  two_runs: ["", "yes"],
});

/** Fields of free text. One that is named after a command's option sets that, with a line for each item of a list. */
export const TEXTS = /** @type {const} */ ([
  ...["game", "skill", "formula", "vary", "over", "vary2", "over2", "between", "equals", "life", "rate", "choose"],
  ...["chance", "tries", "copies", "since", "model", "stats", "with", "rule", "spell", "me", "file", "data"],
  ...["simulate", "seed", "after", "before", "buff", "class", "column", "digits", "fight", "from", "gaps", "got"],
  ...["label", "length", "n", "on", "pack", "power", "rival", "spend", "step", "tally", "top", "use", "where"],
  "within",
]);

/** Fields that may be repeated, and how many times. */
export const LISTS = /** @type {const} */ ({ roll: 30, set: 1000, build: 4, yaml: 4 });

/** @typedef {keyof typeof CHOICES} ChoiceField */
/** @typedef {(typeof TEXTS)[number]} TextField */
/** @typedef {keyof typeof LISTS} ListField */
/**
 * @typedef {{[F in ChoiceField]: (typeof CHOICES)[F][number]} & Record<TextField, string> & Record<ListField, string[]>} Question
 */

/** Why a link cannot be opened, in words for its reader. */
export class LinkError extends Error {}

/**
 * Returns a whole question, given the fields that are not at their defaults.
 * @param {Partial<Question>} fields
 * @returns {Question}
 */
export function questionOf(fields) {
  return {
    ...Object.fromEntries(Object.entries(CHOICES).map(([name, values]) => [name, values[0]])),
    ...Object.fromEntries(Object.keys(LISTS).map((name) => [name, []])),
    ...Object.fromEntries(TEXTS.map((name) => [name, ""])),
    .../** @type {Question} */ (fields),
  };
}

/**
 * Returns the fragment of a question's link, with its "#".
 * @param {Partial<Question>} question
 */
export function encode(question) {
  const pairs = new URLSearchParams({ v: VERSION });
  for (const [name, blank] of Object.entries(questionOf({}))) {
    const value = question[/** @type {keyof Question} */ (name)] ?? blank;
    for (const item of value === blank ? [] : [value].flat()) pairs.append(name, item);
  }
  // Chat programs take a star for emphasis, and a last full stop for the end of the sentence.
  return `#${String(pairs).replaceAll("*", "%2A").replace(/\.$/, "%2E")}`;
}

/**
 * Reads a link's fragment. It refuses what it does not know, which could change the answer.
 * @param {string} fragment
 * @param {number} [longest]
 * @returns {Question}
 * @throws {LinkError}
 */
export function decode(fragment, longest = LONGEST) {
  if (fragment.length > longest) throw new LinkError(`it is past the limit of ${longest} characters`);
  const pairs = new URLSearchParams(fragment.replace(/^#/, ""));
  const version = pairs.getAll("v").join();
  if (version !== VERSION) {
    throw new LinkError(/^\d+$/.test(version) ? "it needs a newer version of luck" : "it is not one of luck's links");
  }
  pairs.delete("v");
  return questionOf(
    Object.fromEntries([...new Set(pairs.keys())].map((name) => [name, read(name, pairs.getAll(name))])),
  );
}

/**
 * @param {string} name
 * @param {string[]} values
 * @returns {string | string[]}
 */
function read(name, values) {
  if (Object.hasOwn(LISTS, name)) {
    const most = LISTS[/** @type {ListField} */ (name)];
    if (values.length > most) throw new LinkError(`it is past the limit of ${most} for ${quote(name)}`);
    return values;
  }
  const [value = ""] = values;
  const isChoice = Object.hasOwn(CHOICES, name);
  if (!isChoice && !TEXTS.some((text) => text === name)) throw unknown(name);
  if (values.length > 1) throw new LinkError(`it gives ${quote(name)} twice`);
  if (isChoice && !CHOICES[/** @type {ChoiceField} */ (name)].some((choice) => choice === value)) {
    throw unknown(`${name}=${value}`);
  }
  return value;
}

/** @param {string} text */
function unknown(text) {
  return new LinkError(`${quote(text)} means nothing here. The link may be cut short, or need a newer version of luck`);
}

/** @param {string} text */
function quote(text) {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}
