// A slider and a box for each parameter of the rolls.

import { h } from "./dom.js";
import { textBox } from "./fields.js";
import { paramsOf, variedBy } from "./plans/asking.js";
import { rangeAround } from "./range.js";

/** @import {Desk} from "./fields.js" */
/** @import {Input} from "./types.js" */

/**
 * @param {Desk} desk
 * @returns {{element: HTMLElement, update: (inputs: Input[]) => void, values: () => Input[]}}
 */
export function sliders(desk) {
  const element = h("div", { class: "sliders", hidden: true });
  /** @type {Input[]} */
  let known = [];
  let shown = "[]";
  const given = () => new Map(Object.entries(paramsOf(desk.question.set)));

  /** @type {(name: string, value: string) => void} */
  const set = (name, value) => {
    const values = given().set(name, value);
    // Values for names that have been edited away go now, and not while a name is half typed.
    desk.edit({ set: known.flatMap(({ name }) => (values.get(name)?.trim() ? `${name}=${values.get(name)}` : [])) });
  };

  return {
    element,
    values() {
      const values = given();
      return known.map((input) => ({ name: input.name, default: values.get(input.name) ?? input.default }));
    },
    update(inputs) {
      known = inputs;
      const fixed = inputs.filter(({ name }) => !variedBy(desk.question).includes(name));
      if (JSON.stringify(fixed) === shown) return; // or a slider would vanish mid-drag
      const values = given();
      shown = JSON.stringify(fixed);
      element.hidden = fixed.length === 0;
      element.replaceChildren(...fixed.map((input) => slider(input, values.get(input.name) ?? "", set)));
    },
  };
}

/**
 * @param {Input} input
 * @param {string} value empty for the default
 * @param {(name: string, value: string) => void} set
 */
function slider(input, value, set) {
  const track = h("input", { type: "range", id: `slide-${input.name}`, "aria-label": input.name });
  const box = textBox({ id: `set-${input.name}`, placeholder: input.default || "?" }, value, (typed) => {
    fit();
    set(input.name, typed);
  });
  let unit = "";
  function fit() {
    const range = rangeAround(box.value || input.default);
    track.disabled = !range;
    if (!range) return;
    unit = range.unit;
    Object.assign(track, { min: range.low, max: range.high, step: range.step, value: range.value });
  }
  fit();
  track.addEventListener("input", () => {
    box.value = track.value + unit;
    set(input.name, box.value);
  });
  return h("div", { class: "slider" }, h("label", { for: box.id }, input.name), track, box);
}
