// AnyDice's language: its colours and its completions.

import { StreamLanguage, syntaxTree } from "@codemirror/language";
import { offer } from "./offers.js";
import words from "./words.json" with { type: "json" };

/**
 * Guesses whether a program is AnyDice's. The engine decides how it is run.
 * @param {string} text
 */
export function looksLikeAnyDice(text) {
  return (
    /\boutput\s+[^\s=]|\bfunction\s*:|\bloop [A-Z_]+ over\b/.test(text) && !/^\s*(let|def|param|show)\s/m.test(text)
  );
}

export const anydice = StreamLanguage.define({
  name: "anydice",
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (state.inComment || stream.eat("\\")) {
      stream.eatWhile(/[^\\]/);
      state.inComment = !stream.eat("\\");
      return "comment";
    }
    if (stream.match(/^"[^"]*"?/)) return "string";
    if (stream.match(/^\d*d(?:\d+|(?![a-z_]))/)) return "atom";
    if (stream.match(/^[a-z][a-z_]*/))
      return words.anydiceKeywords.includes(stream.current()) ? "keyword" : "variableName.function";
    if (!stream.match(/^(?:\d+|[A-Z_]+)/)) stream.next();
    return null;
  },
});

/** @param {import("@codemirror/autocomplete").CompletionContext} context */
export function completeAnyDice(context) {
  if (/comment|string/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
  const [, bracket, word = ""] = /(\[\s*)?([a-z]*|[A-Z_]*)$/.exec(context.matchBefore(/[[\s\w]*/)?.text ?? "") ?? [];
  const text = context.state.doc.toString();
  return offer(context, word, () => {
    const variables = (text.match(/\b[A-Z_]+(?=\s*:)|(?<=\bloop\s+)[A-Z_]+/g) ?? []).map((label) => ({ label }));
    if (!bracket) return [...variables, ...words.anydiceKeywords.map((label) => ({ label }))];
    const own = [...text.matchAll(/\bfunction\s*:([^{}]*)\{/g)].map(([, head = ""]) =>
      head.trim().replace(/[A-Z_]+(\s*:\s*[nds]\b)?/g, "?"),
    );
    // Each is typed as far as its first argument.
    const calls = [...own, ...words.anydiceFunctions].filter((label) => !label.startsWith("?"));
    return [...variables, ...calls.map((label) => ({ label, apply: label.split("?")[0] }))];
  });
}
