// The controls that forms are made of.

import { button, h } from "./dom.js";

/** @import {Question, TextField} from "./link.js" */
/** @import {Effect, Game, Input, Query, Reply} from "./types.js" */

/**
 * What a form works on.
 * @typedef {object} Desk
 * @property {Question} question as it stands now
 * @property {(changes: Partial<Question>) => void} edit changes the question, and asks it
 * @property {(changes: Partial<Question>, focus?: string) => void} reshape is edit, and draws the form afresh
 * @property {(changes: Partial<Question>, focus?: string) => void} replace is reshape for a change that throws work away, whose draft then stays
 * @property {(changes: Partial<Question>) => void} hold changes the question, which is asked at the next edit
 * @property {() => void} halt stops all work
 * @property {(question: Partial<Question>, focus?: string) => void} go turns to another question
 * @property {(place: Partial<Question>) => Question | undefined} recall returns the latest draft in the place of a question
 * @property {(file: File) => Promise<string>} read returns the text of a file, in any encoding that the command line takes
 * @property {(files: File[]) => void} receive opens files, each as what it is
 * @property {(pack?: string) => Promise<Game[]>} games the built-in ones and, last, that of a pack: by default the question's, or else the one last written
 * @property {(query: Query) => Promise<Reply>} consult asks the engine on the side
 */

/**
 * @typedef {object} Form
 * @property {HTMLElement[]} cards
 * @property {() => Input[]} [variables] what a sweep could vary, with present values; a form without takes no choice of question
 * @property {() => Game | undefined} [game]
 * @property {() => Effect[]} [candidates] the effects that a search could add
 * @property {(reply: Reply) => boolean} [hear] reports whether the form itself shows the reply's problem
 * @property {(reply: Reply) => HTMLElement[]} [actions] what can be done about an answer
 * @property {(name: string) => HTMLElement | null} [boxOf] where a parameter or a stat gets its value
 */

/** Attributes that keep a phone from correcting a formula. */
export const LITERAL = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

/**
 * @param {Record<string, string | boolean | undefined>} attributes
 * @param {string} value
 * @param {(value: string) => void} change
 */
export function textBox(attributes, value, change) {
  const input = h("input", { type: "text", ...LITERAL, ...attributes });
  input.value = value;
  input.addEventListener("input", () => change(input.value));
  return input;
}

/**
 * @param {Record<string, string | number | undefined>} attributes
 * @param {string} value
 * @param {(value: string) => void} change
 */
export function textArea(attributes, value, change) {
  const area = h("textarea", { wrap: "off", ...LITERAL, ...attributes });
  area.value = value;
  area.addEventListener("input", () => change(area.value));
  return area;
}

/**
 * Returns a menu with a button. The choice alone adds nothing, since the arrow keys make one at every step.
 * @param {string} id of the menu; the button's is ID-go
 * @param {string} what such as "a stat"
 * @param {[value: string, text: string][]} options
 * @param {(value: string) => void} add
 */
export function adder(id, what, options, add) {
  const select = menu({ id, "aria-label": `Add ${what}` }, [["", `Add ${what}…`], ...options], "", () => {});
  const press = () => (select.value ? add(select.value) : select.focus());
  return options.length > 0 && h("div", { class: "adder" }, select, button({ id: `${id}-go` }, "Add", press));
}

/**
 * Returns things as a menu's options.
 * @param {{name: string, title: string}[]} things
 * @returns {[value: string, text: string][]}
 */
export function titled(things) {
  return things.map(({ name, title }) => [name, title]);
}

/**
 * @param {Record<string, string>} attributes
 * @param {(files: File[]) => void} choose
 */
export function fileBox(attributes, choose) {
  const input = h("input", { type: "file", class: "unseen", multiple: true, ...attributes });
  input.addEventListener("change", () => {
    choose([...(input.files ?? [])]);
    input.value = ""; // or the same file could not be chosen again
  });
  return input;
}

/**
 * @param {Record<string, string>} attributes
 * @param {[value: string, text: string][]} options
 * @param {string} value is added to the options if it is not among them, as a link may hold any
 * @param {(value: string) => void} change
 */
export function menu(attributes, options, value, change) {
  const all = options.some(([option]) => option === value) ? options : [...options, [value, value]];
  const select = h("select", attributes, ...all.map(([option, text]) => h("option", { value: option }, text)));
  select.value = value;
  select.addEventListener("change", () => change(select.value));
  return select;
}

/**
 * @param {Record<string, string>} attributes
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function tickBox(attributes, checked, change) {
  const input = h("input", { type: "checkbox", checked, ...attributes });
  input.addEventListener("change", () => change(input.checked));
  return input;
}

/**
 * Returns a row of radio buttons, whose ids are NAME-VALUE.
 * @template {string} Value
 * @param {{name: string, label: string, look: "tabs" | "segments" | "chips"}} group
 * @param {[value: Value, text: string][]} options
 * @param {string} value
 * @param {(value: Value) => void} change
 */
export function radios({ name, label, look }, options, value, change) {
  const buttons = options.map(([option, text]) => {
    const input = h("input", { type: "radio", name, id: `${name}-${option}`, checked: option === value });
    input.addEventListener("change", () => change(option));
    return h("label", {}, input, h("span", {}, text));
  });
  return h("div", { class: `radios ${look}`, role: "radiogroup", "aria-label": label }, buttons);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function labelled(label, control, help) {
  return h("label", { class: "field" }, h("span", {}, label), control, help && h("small", {}, help));
}

/**
 * Returns a box for one of the question's fields.
 * @param {Desk} desk
 * @param {TextField} name
 * @param {string} label
 * @param {{placeholder?: string, help?: string, list?: string}} [options]
 */
export function textField(desk, name, label, { help, ...attributes } = {}) {
  const box = textBox({ id: name, ...attributes }, desk.question[name], (value) => desk.edit({ [name]: value }));
  return labelled(label, box, help);
}
