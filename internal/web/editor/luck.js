// luck's language: its colours and its completions.

import { StreamLanguage } from "@codemirror/language";
import { offer, offers } from "./offers.js";
import words from "./words.json" with { type: "json" };

/** @import {Completion, CompletionContext} from "@codemirror/autocomplete" */
/** @import {Named, Names} from "./offers.js" */

/** The last two are keywords only in their places, so they are not reserved. */
const KEYWORDS = [...words.keywords, "forever", "with"];

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const NAMED = new RegExp(`^${NAME}`, "u");
const DICE = /^\d*[dD](?:(?:\d+|F\b|%)[a-zA-Z\d!]*|(?=\())/;

export const luck = StreamLanguage.define({
  name: "luck",
  token(stream) {
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return "string";
    if (stream.match(DICE)) return "atom";
    if (!stream.match(NAMED)) {
      if (!stream.match(/^\d+/)) stream.next();
      return null;
    }
    if (KEYWORDS.includes(stream.current())) return "keyword";
    return stream.peek() === "(" ? "variableName.function" : null;
  },
});

/**
 * @param {CompletionContext} context
 * @param {string} program all that can define a name
 * @param {string} line the program's line, up to the caret
 * @param {Names} names
 * @param {Completion[]} [more]
 */
export function completeLuck(context, program, line, names, more = []) {
  const code = line.replace(/"(?:[^"\\]|\\.)*"/g, " ");
  if (/["#]/.test(code)) return null;
  const effect = /\bimport\s[^;]*\swith\s(?:[^;]*,)?\s*([\w-]*)$/.exec(code)?.[1];
  if (effect !== undefined) return offer(context, effect, () => offers(names.effects));
  const word = /[\p{L}\p{N}_]*$/u.exec(code.slice(-100))?.[0] ?? "";
  const before = code.slice(0, code.length - word.length);
  if (/^\d/.test(word) || DICE.test(word) || /\b(let|def|param|for)\s+$/.test(before)) return null;
  if (new RegExp(`\\b(${words.fightFunctions.join("|")})\\(\\s*$`).test(before)) {
    return offer(context, word, () => identifiers([...names.effects, ...names.actions]));
  }
  return offer(context, word, () => [
    ...definedIn(program),
    ...identifiers([...names.skills, ...names.stats, ...names.resources]),
    ...more,
    ...Object.entries(words.functions).map(([label, detail]) => ({ label, detail, apply: `${label}(` })),
    ...KEYWORDS.map((label) => ({ label })),
  ]);
}

/**
 * Offers names as a formula writes them.
 * @param {Named[]} list
 */
function identifiers(list) {
  return offers(list.map(({ name, title }) => ({ name: name.replace(/[^\p{L}\p{N}]+/gu, "_"), title })));
}

const DEFINITION = new RegExp(String.raw`#.*|\b(let|def|param|for)[ \t]+(${NAME})(?:\(([^()]*)\))?`, "gu");

/**
 * @param {string} program
 * @returns {Completion[]}
 */
function definedIn(program) {
  return [...program.matchAll(DEFINITION)].flatMap(
    /** @returns {Completion[]} */ ([, kind, label, parameters]) => {
      if (!label) return [];
      if (parameters === undefined) return [{ label, detail: kind, boost: 1 }];
      const inner = parameters.match(new RegExp(String.raw`${NAME}(?=\s*(,|$))`, "gu")) ?? [];
      return [
        { label, detail: `${label}(${parameters})`, apply: `${label}(`, boost: 1 },
        ...inner.map((name) => ({ label: name, detail: `in ${label}` })),
      ];
    },
  );
}
