// The drop calculator.

import { fold, h } from "../dom.js";
import { textField } from "../fields.js";
import { LABELS } from "../labels.js";

/** @import {Desk, Form} from "../fields.js" */

/**
 * @param {Desk} desk
 * @returns {Form}
 */
export function dropsForm(desk) {
  const pity = fold(
    "Pity timers",
    desk.question.since !== "",
    h(
      "p",
      { class: "about" },
      "The chance may rise with n, the number of the try since the last drop: ",
      h("code", {}, "min(1, 0.6% + 6% * max(0, n - 73))"),
    ),
    textField(desk, "since", LABELS.since, { placeholder: "0" }),
  );
  const boxes = h(
    "div",
    { class: "card large" },
    h("h1", {}, "How unlucky am I?"),
    textField(desk, "chance", "Chance of the drop", { placeholder: "1/512 or 0.6%" }),
    textField(desk, "tries", LABELS.tries, {
      placeholder: "optional",
      help: "Kills, chests or pulls: made, or planned.",
    }),
    textField(desk, "copies", LABELS.copies, { placeholder: "1" }),
  );
  return { cards: [boxes, h("div", { class: "card quiet" }, pity)] };
}
