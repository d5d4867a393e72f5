// The form for rolls and models that are typed.

import { button, fold, h, remover } from "../dom.js";
import { editor } from "../editor.js";
import { LISTS } from "../link.js";
import { sliders } from "../sliders.js";

/** @import {Desk, Form} from "../fields.js" */

/** @type {[example: string, meaning: string][]} */
const GUIDE = [
  ["4d6kh3", "keep the highest three"],
  ["d20 + 5 >= 15", "the chance of a test"],
  ["adv(d20)", "the better of two; also dis"],
  ["lucky(63..1198)", "the better of two in a range"],
  ["3d6!", "exploding dice"],
  ["sum(10, chance(30%))", "successes in ten tries"],
  ["if chance(25%) then 2d8 else d8", "a branch"],
  ["let r = d6; r * r", "roll once, use twice"],
  ["sets(pool(5, d6))", "pairs and triples among five dice"],
  ['draw(7, deck(24: "land", 36: "spell"))', "a hand of cards"],
  ["param n = 3; (n)d6", "a slider"],
  ["output [highest 3 of 4d6]", "a program from AnyDice"],
];

/**
 * @param {Desk} desk
 * @returns {Form}
 */
export function diceForm(desk) {
  const rolls = () => (desk.question.roll.length > 0 ? desk.question.roll : [""]);
  const count = rolls().length;
  const editors = rolls().map((roll, i) =>
    editor(
      { id: `roll-${i}`, label: `Roll ${i + 1}`, language: "luck", placeholder: i ? "another roll" : "3d6 + 2" },
      roll,
      (text) => {
        desk.edit({ roll: rolls().with(i, text) });
        colour();
      },
    ),
  );
  const rows = editors.map(({ element }, i) => {
    const remove = () => desk.replace({ roll: rolls().toSpliced(i, 1) }, `roll-${Math.max(0, i - 1)}`);
    return h("div", { class: "roll" }, element, count > 1 && remover(`remove-${i}`, `roll ${i + 1}`, remove));
  });
  /** Gives each roll the colour of its curve, unless some roll has several. */
  function colour() {
    const several = rolls().some((roll) => /\b(show|output)\b/.test(roll));
    let series = 0;
    rows.forEach((row, i) => {
      row.dataset.series = several || !rolls()[i]?.trim() ? "" : String(series++ % 6);
    });
  }
  colour();
  const add = () => desk.reshape({ roll: [...rolls(), ""], equals: "" }, `roll-${count}`);
  const knobs = sliders(desk);
  return {
    cards: [
      h(
        "div",
        { class: "card" },
        h("h1", {}, "Write a roll as you would play it"),
        rows,
        count < LISTS.roll && button({ id: "add", class: "add" }, "+ Compare with another", add),
        knobs.element,
      ),
      h("div", { class: "card quiet" }, guide(desk)),
    ],
    variables: knobs.values,
    boxOf: (name) => document.getElementById(`set-${name}`),
    hear({ inputs, problem }) {
      if (inputs) knobs.update(inputs);
      return editors.map(({ mark }) => mark(problem)).includes(true);
    },
  };
}

/** @param {Desk} desk */
function guide(desk) {
  const rows = GUIDE.map(([example, meaning]) => {
    const use = () => desk.go({ roll: [example] }, "roll-0");
    return h("li", {}, button({ class: "example" }, example, use), h("span", {}, meaning));
  });
  return fold("What can I write?", matchMedia("(min-width: 900px)").matches, h("ul", { class: "guide" }, rows));
}
