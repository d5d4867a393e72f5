// Indents the rest of a wrapped line past its start, so that YAML keeps its shape on a narrow screen.

import { Decoration, EditorView } from "@codemirror/view";

/** The deepest that a line hangs, in characters. */
const DEEPEST = 12;

export const hanging = EditorView.decorations.of(({ state, viewport }) => {
  const marks = [];
  for (let at = viewport.from; at <= viewport.to; ) {
    const { from, to, text } = state.doc.lineAt(at);
    const depth = Math.min(DEEPEST, text.search(/[^ -]|$/) + 1);
    marks.push(Decoration.line({ attributes: { style: `--hang: ${depth}ch` } }).range(from));
    at = to + 1;
  }
  return Decoration.set(marks);
});
