// The boxes for a command's options.

import { capitalise, fold, h } from "./dom.js";
import { labelled, menu, textArea, textBox, tickBox } from "./fields.js";
import { FIELDS } from "./generated/options.js";
import { labelsOf } from "./labels.js";
import { boxesOf } from "./plans/call.js";

/** @import {Desk} from "./fields.js" */
/** @import {Boxed} from "./plans/call.js" */
/** @import {Command} from "./types.js" */

/** @type {Partial<Record<Boxed, [value: string, text: string][]>>} */
const MENUS = {
  dialect: [
    ["", "luck does"],
    ["roll20", "Roll20 does"],
    ["foundry", "Foundry does"],
    ["avrae", "Avrae does"],
    ["anydice", "AnyDice does"],
  ],
  kind: [
    ["", "what the model is about"],
    ["spell", "spells"],
    ["dot", "damage over time"],
    ["melee", "melee"],
    ["all", "every kind"],
  ],
  by: [
    ["", "kind"],
    ["spell", "spell"],
    ["buffs", "buffs"],
    ["spell,buffs", "spell and buffs"],
  ],
  play: [
    ["", "no: play the rotation"],
    ["best", "yes"],
  ],
};

/** @type {Partial<Record<Boxed, string>>} */
const PLACEHOLDERS = {
  after: "2025-03-04 20:15",
  copies: "1",
  equals: "each other",
  fight: "300 or 5m",
  got: "optional",
  length: "60, or 5m",
  life: "optional",
  me: "from the file",
  n: "1",
  on: "name=amount, one a line",
  power: "80%",
  rate: "optional",
  seed: "1",
  simulate: "none: work it out",
  since: "0",
  spell: "any",
  step: "name=amount, one a line",
  top: "10",
  use: "name@seconds/cooldown, one a line",
  where: "column=value, one a line",
  within: "1%",
};

/**
 * @param {Desk} desk
 * @param {Boxed} name
 * @param {string} [help]
 */
export function optionField(desk, name, help) {
  const [, type] =
    Object.values(FIELDS)
      .flat()
      .find(([field]) => field === name) ?? [];
  const [label, value, options] = [labelsOf(desk.question.view)[name], desk.question[name], MENUS[name]];
  const attributes = { id: name, placeholder: PLACEHOLDERS[name] };
  /** @param {string} text */
  const set = (text) => desk.edit({ [name]: text });
  if (type === "boolean") {
    const box = tickBox({ id: name }, value !== "", (on) => set(on ? "yes" : ""));
    return h("label", { class: "tick" }, box, label);
  }
  if (options) return labelled(label, menu({ id: name }, options, value, set));
  if (type !== "array") return labelled(label, textBox(attributes, value, set), help);
  return labelled(label, textArea({ ...attributes, rows: Math.max(2, value.split("\n").length) }, value, set), help);
}

/**
 * Returns the boxes for all those options of a command that have no place elsewhere on the page.
 * @param {Desk} desk
 * @param {Command} command
 * @param {boolean} open
 */
export function moreOptions(desk, command, open) {
  const rest = boxesOf(desk.question, command).filter(
    // A fight's result has a button for its best play.
    ([name]) => !document.getElementById(name) && !(name === "play" && desk.question.ask === "odds"),
  );
  const fields = rest.map(([name, , help]) => optionField(desk, name, `${capitalise(help)}.`));
  return rest.length > 0 && fold("More options", open || rest.some(([name]) => desk.question[name] !== ""), fields);
}
