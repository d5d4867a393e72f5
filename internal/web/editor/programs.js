// A program is in luck's language or AnyDice's, and may change from one to the other as it is typed.

import { Compartment, EditorState } from "@codemirror/state";
import { anydice, completeAnyDice, looksLikeAnyDice } from "./anydice.js";
import { completeLuck, luck } from "./luck.js";
import { namesOf } from "./offers.js";

/** @import {CompletionSource} from "@codemirror/autocomplete" */

/** The language is guessed from this many characters. */
const GLANCE = 20_000;

const slot = new Compartment();

/** @param {string} text */
const languageOf = (text) => (looksLikeAnyDice(text.slice(0, GLANCE)) ? anydice : luck);

/**
 * @param {string} text
 * @param {() => import("../page/js/types.js").Game | undefined} game
 */
export function programs(text, game) {
  /** @type {CompletionSource} */
  function autocomplete(context) {
    const { state, pos } = context;
    if (slot.get(state) === anydice) return completeAnyDice(context);
    return completeLuck(
      context,
      state.doc.toString(),
      state.sliceDoc(state.doc.lineAt(pos).from, pos),
      namesOf(game()),
    );
  }
  return [
    slot.of(languageOf(text)),
    EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) => {
      const language = docChanged && languageOf(newDoc.sliceString(0, GLANCE));
      return language && language !== slot.get(startState) ? { effects: slot.reconfigure(language) } : null;
    }),
    EditorState.languageData.of(() => [{ autocomplete }]),
  ];
}
