// The rich editor. "npm run bundle" writes it, with its libraries, as one module that replaces page/js/rich.js.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  moveCompletionSelection,
  startCompletion,
} from "@codemirror/autocomplete";
import {
  history,
  historyField,
  historyKeymap,
  insertNewline,
  insertNewlineKeepIndent,
  isolateHistory,
  standardKeymap,
} from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { hanging } from "./hanging.js";
import { programs } from "./programs.js";
import { styling } from "./styling.js";
import { underlined, underlining } from "./underline.js";
import { yamlFiles } from "./yaml.js";

/** @import {Extension, StateEffect} from "@codemirror/state" */
/** @import {Handover, Options, RichBox} from "../page/js/editor.js" */

/**
 * What the last editor with each id has left for the next, since the page draws its forms afresh.
 * @type {Map<string, {state: EditorState, scroll?: StateEffect<unknown>}>}
 */
const left = new Map();

/** Marks a change that the page has made, and so need not hear of. */
const fromOutside = Annotation.define();

/** Tab is not among them, so it leaves the editor. */
const KEYS = keymap.of([
  { key: "Ctrl-Space", run: startCompletion },
  { key: "ArrowDown", run: moveCompletionSelection(true) },
  { key: "ArrowUp", run: moveCompletionSelection(false) },
  { key: "Enter", run: acceptCompletion }, // nothing is picked when the list opens
  { key: "Escape", run: closeList, stopPropagation: true },
  { key: "Shift-Enter", run: insertNewline },
]);

/**
 * Takes the key only if a list is on show. Otherwise it is the page's, which stops its work.
 * @param {EditorView} view
 */
function closeList(view) {
  const isShown = view.dom.querySelector(".cm-tooltip-autocomplete") !== null;
  return closeCompletion(view) && isShown;
}

/**
 * Types over a selection. Chromium would carry its colour over in an inline style, which the page's policy forbids.
 * @param {InputEvent} event
 * @param {EditorView} view
 */
function typeOver({ inputType, data, isComposing }, view) {
  if (inputType !== "insertText" || !data || isComposing || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** @type {RichBox} */
export function richBox(options, handover) {
  const { id } = options;
  const last = left.get(id);
  const heir = last?.state.doc.toString() === handover.text ? last : undefined;
  const { typed, selection } = handover;
  let scroll = heir?.scroll;
  const follow = EditorView.updateListener.of(({ changes }) => {
    scroll = scroll?.map(changes);
  });
  const start = EditorState.create({
    doc: handover.text,
    selection: heir?.state.selection,
    extensions: [
      extensions(options, handover),
      follow,
      heir ? historyField.init(() => heir.state.field(historyField)) : [],
    ],
  });
  const view = new EditorView({ state: start.update({ changes: typed, selection }).state, scrollTo: scroll });
  view.scrollDOM.addEventListener("scroll", () => {
    scroll = view.scrollSnapshot();
  });
  // To the page it is a field like any other.
  Object.defineProperty(view.contentDOM, "value", { get: () => view.state.doc.toString() });
  return {
    element: view.dom,
    placed() {
      // By the next frame it has measured its lines.
      if (handover.scrollTop > 0) {
        requestAnimationFrame(() => {
          view.scrollDOM.scrollTo(0, handover.scrollTop);
          view.requestMeasure(); // it ignores scrolling until it has learnt that it is in sight
        });
      }
      if (selection) view.focus();
    },
    replace: (changes) => view.dispatch({ changes, annotations: [fromOutside.of(true), isolateHistory.of("full")] }),
    underline: (span) => view.dispatch({ effects: underlined.of(span) }),
    destroy() {
      left.set(id, { state: view.state, scroll });
      view.destroy();
    },
  };
}

/**
 * @param {Options} options
 * @param {Handover} handover
 * @returns {Extension}
 */
function extensions(options, { attributes, text, change }) {
  const game = () => options.game?.();
  return [
    KEYS,
    options.language === "yaml"
      ? [yamlFiles(options.file, game), lineNumbers(), hanging]
      : [programs(text, game), keymap.of([{ key: "Enter", run: insertNewlineKeepIndent }])],
    keymap.of([...standardKeymap, ...historyKeymap]),
    history(),
    autocompletion({ defaultKeymap: false, selectOnOpen: false, icons: false }),
    bracketMatching(),
    highlightSpecialChars(),
    placeholder(options.placeholder),
    styling,
    underlining,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of(attributes),
    EditorView.domEventHandlers({
      beforeinput: typeOver,
      drop: (event) => Boolean(event.dataTransfer?.files.length), // a file is left to the page, and not read in
    }),
    EditorView.updateListener.of(({ state, transactions }) => {
      if (transactions.some((step) => step.docChanged && !step.annotation(fromOutside))) change(state.doc.toString());
    }),
  ];
}
