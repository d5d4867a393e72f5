// The drop calculator.

import { fold, h } from "../dom.js";
import { textField } from "../fields.js";
import { labelsOf } from "../labels.js";
import { optionField } from "../options.js";

/** @import {Desk, Form} from "../fields.js" */

/**
 * @param {Desk} desk
 * @returns {Form}
 */
export function dropsForm(desk) {
  const { since, rival } = desk.question;
  const pity = fold(
    "Pity timers",
    since !== "",
    h(
      "p",
      { class: "about" },
      "The chance may rise with n, the number of the try since the last drop: ",
      h("code", {}, "min(1, 0.6% + 6% * max(0, n - 73))"),
    ),
    optionField(desk, "since"),
  );
  const other = fold("Compare", rival !== "", textField(desk, "rival", labelsOf("drops").vs, { placeholder: "1/400" }));
  const boxes = h(
    "div",
    { class: "card large" },
    h("h1", {}, "How unlucky am I?"),
    textField(desk, "chance", "Chance of the drop", { placeholder: "1/512 or 0.6%" }),
    optionField(desk, "tries", "Kills, chests or pulls: made, or planned."),
    h("div", { class: "pair" }, optionField(desk, "got"), optionField(desk, "copies")),
  );
  return { cards: [boxes, h("div", { class: "card quiet" }, pity, other)] };
}
