// The boxes of a rotation: its actions in order of priority, each with a condition.

import { button, h, remover } from "../../dom.js";
import { adder, menu, textBox, titled } from "../../fields.js";
import { asWritten, itemsOf } from "./entries.js";
import { find, setLine, textEntry } from "./yaml.js";

/** @import {Entry, Named} from "../../types.js" */
/** @import {Editing} from "./entries.js" */

/**
 * @param {Entry} entry
 * @returns {{use: string, if: string}}
 */
export function lineOf(entry) {
  return { use: (entry.kind === "text" ? entry : find(entry, "use"))?.text ?? "", if: find(entry, "if")?.text ?? "" };
}

/**
 * @param {Editing} editing
 * @param {Entry} rotation
 * @param {Named[]} actions
 */
export function rotationList({ save, redraw }, rotation, actions) {
  const items = itemsOf(rotation, "list");
  if (!items) return asWritten(rotation);
  const rows = items.map((item, i) => {
    const [id, line, name] = [`rotation-${i}`, lineOf(item), `line ${i + 1}`];
    /** @param {Partial<typeof line>} changes */
    const set = (changes) => {
      setLine(item, Object.assign(line, changes));
      save();
    };
    /** @type {(by: number, way: string, arrow: string) => HTMLElement} */
    const mover = (by, way, arrow) =>
      button(
        { id: `${id}-${way}`, class: "remove", "aria-label": `Move ${name} ${way}`, disabled: !items[i + by] },
        arrow,
        () => {
          items.splice(i + by, 0, ...items.splice(i, 1));
          redraw(items[i + 2 * by] ? `rotation-${i + by}-${way}` : `rotation-${i + by}`);
        },
      );
    return h(
      "li",
      {},
      menu({ id, "aria-label": `Action of ${name}` }, titled(actions), line.use, (use) => set({ use })),
      mover(-1, "up", "↑"),
      mover(1, "down", "↓"),
      remover(`${id}-remove`, name, () => {
        items.splice(i, 1);
        redraw("rotation-add");
      }),
      textBox(
        { id: `${id}-if`, "aria-label": `Condition of ${name}`, placeholder: "whenever it can; or only if…" },
        line.if,
        (text) => set({ if: text }),
      ),
    );
  });
  const add = adder("rotation-add", "an action", titled(actions), (use) => {
    items.push(textEntry(use));
    redraw(`rotation-${items.length - 1}`);
  });
  return h("div", { class: "entries" }, h("ol", { class: "rotation" }, rows), add);
}
