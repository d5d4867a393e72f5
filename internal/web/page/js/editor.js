// A box for a program, which colours it and marks a mistake in place. The text
// area's own letters are invisible, and a styled copy of them lies beneath.

import { h } from "./dom.js";
import { LITERAL } from "./fields.js";

/** @import {Problem} from "./types.js" */

const KEYWORDS =
  "and|choose|def|else|false|for|given|if|in|let|maximize|minimize|not|or|param|repeat|show|then|to|true|while";
const TOKENS = new RegExp(
  String.raw`(?<comment>#.*)|(?<label>"(?:[^"\\\n]|\\.)*"?)|(?<keyword>\b(?:${KEYWORDS})\b)|(?<dice>\b\d*[dD](?:\d+|F)[a-zA-Z\d!]*)|\w+`,
  "g",
);

const ANYDICE_TOKENS =
  /(?<comment>\\[^\\]*\\?)|(?<label>"[^"]*"?)|(?<keyword>\b(?:else|function|if|loop|named|output|over|result|set|to)\b)|(?<dice>\b\d*d\d+)|\w+/g;

/**
 * Guesses the language of some text, for its colours alone.
 * @param {string} text
 */
function tokensOf(text) {
  return /\boutput\s+[^\s=]|\bfunction\s*:/.test(text) && !/\b(let|def|param|show)\s/.test(text)
    ? ANYDICE_TOKENS
    : TOKENS;
}

/** Longer text is not coloured, so that typing stays quick. */
const LONGEST_COLOURED = 20_000;

/**
 * @typedef {object} Editor
 * @property {HTMLElement} element
 * @property {(problem: Problem | undefined) => boolean} mark shows a problem if it lies in this text, and reports that
 */

/**
 * @param {{id: string, "aria-label": string, placeholder: string}} attributes
 * @param {string} value
 * @param {(value: string) => void} change
 * @returns {Editor}
 */
export function editor(attributes, value, change) {
  const copy = h("pre", { "aria-hidden": "true" });
  const message = h("p", { class: "mistake", id: `${attributes.id}-mistake`, hidden: true });
  const area = h("textarea", { rows: 1, "aria-describedby": message.id, ...LITERAL, ...attributes });
  /** @param {...(Node | string)} nodes */
  const paint = (...nodes) => copy.replaceChildren(...nodes, "\n"); // the break keeps an empty last line open
  area.value = value;
  paint(coloured(area.value));
  area.addEventListener("input", () => {
    paint(coloured(area.value));
    change(area.value);
  });
  return {
    element: h("div", { class: "editor" }, h("div", { class: "code" }, copy, area), message),
    mark(problem) {
      const text = area.value;
      const place = problem?.place;
      // The engine reads a program without its game ("poe:"), and may trim it.
      const at = place && !place.file ? text.lastIndexOf(place.source) : -1;
      const here =
        !!place && at >= 0 && /^\s*([\w-]+:\s*)?$/.test(text.slice(0, at) + text.slice(at + place.source.length));
      message.textContent = here ? (problem?.message ?? "") : "";
      if (here) {
        const [start, end] = [at + place.start, at + place.end];
        const [before, after] = [coloured(text.slice(0, start), text), coloured(text.slice(end), text)];
        paint(before, h("mark", {}, text.slice(start, end)), after);
      } else if (!message.hidden) {
        paint(coloured(text));
      }
      message.hidden = !here;
      area.setAttribute("aria-invalid", String(here));
      return here;
    },
  };
}

/**
 * @param {string} text
 * @param {string} whole the program of which it is a part
 */
function coloured(text, whole = text) {
  const pieces = new DocumentFragment();
  let done = 0;
  for (const match of text.length > LONGEST_COLOURED ? [] : text.matchAll(tokensOf(whole))) {
    const [kind] = Object.entries(match.groups ?? {}).find(([, found]) => found) ?? [];
    if (!kind) continue;
    pieces.append(text.slice(done, match.index), h("span", { class: kind }, match[0]));
    done = match.index + match[0].length;
  }
  pieces.append(text.slice(done));
  return pieces;
}
