// The choice of what to ask about rolls or builds, and the fields that each question needs.

import { h } from "./dom.js";
import { radios, textField } from "./fields.js";
import { LABELS } from "./labels.js";
import { sweepAround } from "./range.js";

/** @import {Desk} from "./fields.js" */
/** @import {Question} from "./link.js" */
/** @import {Input} from "./types.js" */

/** @type {[Question["ask"], string][]} */
const ASKS = [
  ["odds", "Odds"],
  ["explain", "Explain"],
  ["sweep", "Sweep"],
  ["solve", "Break-even"],
  ["kill", "Hits to kill"],
  ["weights", "Stat worth"],
  ["best", "Best effects"],
];

const NEED_A_GAME = ["weights", "best"];

/**
 * @param {Desk} desk
 * @param {() => Input[]} variables
 */
export function askBar(desk, variables) {
  const fields = h("div", { class: "ask-fields" }, fieldsOf(desk));
  const names = h("datalist", { id: "variables" });
  fields.addEventListener("focusin", () =>
    names.replaceChildren(...variables().map(({ name }) => h("option", { value: name }))),
  );
  const asks = ASKS.filter(([ask]) => desk.question.view === "builds" || !NEED_A_GAME.includes(ask));
  const tabs = radios({ name: "ask", label: "What to ask", look: "tabs" }, asks, desk.question.ask, (ask) => {
    desk.edit({ ask, chart: "", ...suggestions(ask, desk.question, variables()) });
    fields.replaceChildren(...fieldsOf(desk));
  });
  return [tabs, fields, names];
}

/**
 * Fills in a question's empty fields, so that choosing it gives an answer at once.
 * @param {Question["ask"]} ask
 * @param {Question} q
 * @param {Input[]} variables
 * @returns {Partial<Question>}
 */
function suggestions(ask, q, variables) {
  if (ask === "kill") return { life: q.life || (q.view === "builds" ? "10000" : "100") };
  if (ask === "best") return { choose: q.choose || "2" };
  const variable = q.vary ? variables.find(({ name }) => name === q.vary) : variables[0];
  if (!variable) return {};
  const { over, between } = sweepAround(variable.default);
  if (ask === "sweep") return { vary: variable.name, over: q.over || over };
  if (ask === "solve") return { vary: variable.name, between: q.between || between };
  return {};
}

/** @param {Desk} desk */
function fieldsOf(desk) {
  const list = "variables";
  switch (desk.question.ask) {
    case "sweep":
      return [
        textField(desk, "vary", LABELS.for, { list, placeholder: "a name" }),
        textField(desk, "over", "Over", { placeholder: "1..20 or 12,15,18" }),
        textField(desk, "vary2", "And vary", { list, placeholder: "for a grid" }),
        textField(desk, "over2", "Over", { placeholder: "0..100%:10%" }),
      ];
    case "solve":
      return [
        textField(desk, "vary", LABELS.for, { list, placeholder: "a name" }),
        textField(desk, "between", "Between", { placeholder: "0..100%" }),
        textField(desk, "equals", LABELS.equals, { placeholder: "each other" }),
      ];
    case "kill":
      return [textField(desk, "life", LABELS.life), textField(desk, "rate", LABELS.rate, { placeholder: "optional" })];
    case "best":
      return [textField(desk, "choose", LABELS.choose)];
    default:
      return [];
  }
}
