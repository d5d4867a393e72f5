// What the languages' lists of completions share.

/** @import {Completion, CompletionContext, CompletionResult} from "@codemirror/autocomplete" */

/** @typedef {{name: string, title?: string}} Named */
/** @typedef {Record<"stats" | "skills" | "effects" | "actions" | "resources", Named[]>} Names */

/**
 * Returns a game's names, after any that a text declares.
 * @param {Partial<Names> | undefined} game
 * @param {Partial<Names>} [own]
 * @returns {Names}
 */
export function namesOf(game, own = {}) {
  const all = (/** @type {keyof Names} */ kind) => [...(own[kind] ?? []), ...(game?.[kind] ?? [])];
  return {
    stats: all("stats"),
    skills: all("skills"),
    effects: all("effects"),
    actions: all("actions"),
    resources: all("resources"),
  };
}

/**
 * @param {Named[]} list
 * @returns {Completion[]}
 */
export function offers(list) {
  return list.map(({ name, title }) => ({ label: name, detail: title }));
}

/**
 * Offers the first of each label for the word before the caret. Unless the user has asked, it waits for two letters,
 * and keeps quiet once the word is whole.
 * @param {CompletionContext} context
 * @param {string} word
 * @param {() => Completion[]} list
 * @returns {CompletionResult | null}
 */
export function offer({ explicit, pos }, word, list) {
  if (!explicit && word.length < 2) return null;
  const seen = new Set();
  const options = list().filter(({ label }) => !seen.has(label) && seen.add(label));
  return !explicit && seen.has(word) ? null : { from: pos - word.length, options };
}
