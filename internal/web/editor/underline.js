// Underlines the place of a mistake. The mark moves with the text until the next reply.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

/** @type {import("@codemirror/state").StateEffectType<import("../page/js/mistake.js").Span | undefined>} */
export const underlined = StateEffect.define();

/** Stands where something is missing. */
class Gap extends WidgetType {
  toDOM() {
    return document.createElement("mark");
  }
}

const GAP = Decoration.widget({ widget: new Gap(), side: 1 });
const MARK = Decoration.mark({ tagName: "mark" });

export const underlining = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const effect = effects.find((effect) => effect.is(underlined));
    if (!effect) return marks.map(changes);
    const span = effect.value;
    if (!span) return Decoration.none;
    // The text may have shrunk since a plain box was given the span.
    const [from, to] = [Math.min(span.from, changes.newLength), Math.min(span.to, changes.newLength)];
    return Decoration.set(from < to ? MARK.range(from, to) : GAP.range(from));
  },
  provide: (field) => [
    EditorView.outerDecorations.from(field),
    EditorView.contentAttributes.from(field, (marks) => ({ "aria-invalid": String(marks.size > 0) })),
  ],
});
