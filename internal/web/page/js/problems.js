// Leads from a problem to the boxes that would mend it.

import { button, listed } from "./dom.js";
import { labelsOf } from "./labels.js";

/** @import {Desk, Form} from "./fields.js" */
/** @import {Problem, Reply} from "./types.js" */

export function unmarkBoxes() {
  for (const box of document.querySelectorAll("input.wanted")) box.classList.remove("wanted");
  for (const box of document.querySelectorAll("input[aria-invalid]")) box.removeAttribute("aria-invalid");
}

/**
 * Returns the names that a problem wants values for, if the form has a box for each.
 * @param {Reply} reply
 * @param {Form} form
 */
export function emptyBoxes({ problem, inputs }, form) {
  const missing = problem?.missing ?? [];
  /** @param {string} name */
  const hasBox = (name) => inputs?.some((input) => input.name === name) || form.boxOf?.(name);
  return form.boxOf && missing.every(hasBox) ? missing : [];
}

/**
 * Marks some boxes, and returns the request to fill them in.
 * @param {string[]} names
 * @param {Form} form
 */
export function askToFill(names, form) {
  const boxes = names.map((name) => form.boxOf?.(name));
  for (const box of boxes) box?.classList.add("wanted");
  return `Fill in ${listed(names.map((name, i) => `“${boxes[i]?.dataset.title ?? name}”`))} to see the answer.`;
}

/**
 * Marks the boxes that hold the text at fault, and returns the problem with the name of the first.
 * @param {Problem} problem
 * @returns {Problem}
 */
export function placed(problem) {
  const source = problem.place?.source.trim();
  const boxes = [...document.querySelectorAll("input")].filter(
    ({ type, value }) => type === "text" && source && value.trim().replace(/^([+-]=|\+)\s*/, "") === source,
  );
  for (const box of boxes) box.ariaInvalid = "true";
  const name = boxes[0]?.ariaLabel ?? boxes[0]?.labels?.[0]?.firstChild?.textContent;
  return name && !problem.message.includes(name)
    ? { ...problem, message: `In “${name}”: ${problem.message}` }
    : problem;
}

/** The options for which a message suggests the very value to use, and not an example. */
const SUGGESTED = /** @type {const} */ (["simulate", "column", "tally", "where"]);

/**
 * Opens the way to the boxes that a message names, and returns a button for each value that it suggests.
 * @param {Problem} problem
 * @param {Desk} desk
 */
export function remedies({ options = [] }, desk) {
  return options.flatMap(({ name, value: quoted }) => {
    document.getElementById(name)?.closest("details")?.setAttribute("open", "");
    const field = SUGGESTED.find((field) => field === name);
    const value = quoted.replace(/^'(.*)'$/, "$1");
    if (!field || !value) return [];
    if (field === "simulate") {
      const simulate = () => desk.reshape({ simulate: value, exact: "" }, "answer");
      return button({ id: "use-simulate", class: "primary" }, "Estimate it by simulation", simulate);
    }
    const use = () =>
      desk.reshape({ [field]: field === "where" ? `${desk.question.where}\n${value}`.trim() : value }, "answer");
    return button({ id: `use-${field}` }, `${labelsOf("logs")[field]}: ${value}`, use);
  });
}
