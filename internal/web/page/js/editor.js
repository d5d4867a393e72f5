// A box for a program or a YAML file, which shows where a mistake lies. It starts as a plain text box, and becomes the
// rich editor in place once that has loaded, if this copy of the page has one.

import { h } from "./dom.js";
import { LITERAL } from "./fields.js";
import { mistakeIn, withNewlines } from "./mistake.js";

/** @import {Mistake, Span} from "./mistake.js" */
/** @import {Game, Problem} from "./types.js" */

/**
 * @typedef {object} Options
 * @property {string} id of the element that takes the keyboard; that of the message is ID-mistake
 * @property {string} label
 * @property {string} placeholder
 * @property {"luck" | "yaml"} language luck covers AnyDice too
 * @property {string} [file] the name by which the engine knows the text; pack.yaml is a pack, and any other a build
 * @property {() => Game | undefined} [game] whose names are offered
 */

/**
 * @typedef {object} Editor
 * @property {HTMLElement} element
 * @property {(problem: Problem | undefined) => boolean} mark shows a problem if it lies in this text, and reports that
 * @property {(text: string) => void} set replaces the text from outside, and does not call change
 */

/** @typedef {Span & {insert: string}} Change */

/**
 * Either kind of box.
 * @typedef {object} Box
 * @property {HTMLElement} element
 * @property {(change: Change) => void} replace
 * @property {(span: Span | undefined) => void} underline
 */

/**
 * What the rich editor takes over from a plain box.
 * @typedef {object} Handover
 * @property {Record<string, string>} attributes of the element that takes the keyboard
 * @property {string} text as it was before the user typed
 * @property {Change} typed since then
 * @property {{anchor: number, head: number} | undefined} selection if the box has the keyboard
 * @property {number} scrollTop
 * @property {(text: string) => void} change
 */

/**
 * Makes a rich box. Call its placed once it is in the document, and its destroy once it has left.
 * @typedef {(options: Options, handover: Handover) => Box & {placed: () => void, destroy: () => void}} RichBox
 */

/** @type {RichBox | undefined} */
let richBox;
let isRequested = false;
/** @type {Set<Frame>} those in the document */
const frames = new Set();

function load() {
  if (isRequested) return;
  isRequested = true;
  import("./rich.js").then(
    (module) => {
      richBox = module.richBox;
      for (const frame of frames) frame.enrich();
    },
    () => {}, // a plain box does every job
  );
}

/** Holds a box. A rich one listens to the whole window, so it lives only while its frame is in the document. */
class Frame extends HTMLElement {
  enrich = () => {};
  release = () => {};

  connectedCallback() {
    frames.add(this);
    this.enrich();
  }

  disconnectedCallback() {
    frames.delete(this);
    this.release();
  }
}
customElements.define("luck-code", Frame);

/**
 * @param {Options} options
 * @param {string} value
 * @param {(value: string) => void} change
 * @returns {Editor}
 */
export function editor(options, value, change) {
  let text = withNewlines(value);
  /** @type {Mistake | undefined} */
  let mistake;
  /** @type {ReturnType<RichBox> | undefined} */
  let rich;
  const message = h("div", { class: "mistake", id: `${options.id}-mistake`, hidden: true });
  const attributes = { ...LITERAL, id: options.id, "aria-label": options.label, "aria-describedby": message.id };
  const frame = Object.assign(new Frame(), { className: "code" });
  let plain = startPlain();

  /** @param {string} typed */
  function edited(typed) {
    text = typed;
    change(typed);
  }

  function startPlain() {
    const box = plainBox({ ...attributes, placeholder: options.placeholder }, text, edited, () => frame.enrich());
    frame.replaceChildren(box.element);
    return box;
  }

  function show() {
    (rich ?? plain).underline(mistake);
    message.hidden = !mistake;
    if (!mistake) return message.replaceChildren();
    const line = text.includes("\n") ? `Line ${text.slice(0, mistake.from).split("\n").length}: ` : "";
    message.replaceChildren(h("p", {}, line, mistake.message), rich ? "" : excerpt(text, mistake));
  }

  frame.enrich = () => {
    if (!richBox || rich || !frame.isConnected || plain.isComposing()) return;
    rich = richBox(options, { ...plain.handover(), attributes, change: edited });
    frame.replaceChildren(rich.element);
    rich.placed();
    if (mistake) show();
  };
  frame.release = () => {
    if (!rich) return;
    rich.destroy();
    rich = undefined;
    plain = startPlain();
  };

  return {
    element: h("div", { class: `editor ${options.language}` }, frame, message),
    mark(problem) {
      load(); // there is a reply, so the engine no longer needs the connection
      mistake = problem && mistakeIn(text, options.file, problem);
      show();
      return mistake !== undefined;
    },
    set(next) {
      const before = text;
      text = withNewlines(next);
      if (text !== before) (rich ?? plain).replace(difference(before, text));
    },
  };
}

/**
 * @param {Record<string, string>} attributes
 * @param {string} text
 * @param {(text: string) => void} change
 * @param {() => void} composed is called when an input method has let go of the text
 */
function plainBox(attributes, text, change, composed) {
  const area = h("textarea", { rows: 1, ...attributes });
  const copy = h("pre", { "aria-hidden": "true" }); // unseen, it gives the box its height
  const grow = () => copy.replaceChildren(area.value, "\n");
  let isComposing = false;
  area.value = text;
  grow();
  area.addEventListener("focus", load);
  area.addEventListener("input", () => {
    grow();
    change(area.value);
  });
  area.addEventListener("compositionstart", () => {
    isComposing = true;
  });
  area.addEventListener("compositionend", () => {
    isComposing = false;
    setTimeout(composed); // after the last input event
  });
  return {
    element: h("div", { class: "plain" }, copy, area),
    isComposing: () => isComposing,
    /** @type {Box["replace"]} */
    replace({ from, to, insert }) {
      area.setRangeText(insert, from, to);
      grow();
    },
    /** @type {Box["underline"]} */
    underline: (span) => area.setAttribute("aria-invalid", String(span !== undefined)),
    handover() {
      const { selectionStart: start, selectionEnd: end } = area;
      const ends = area.selectionDirection === "backward" ? { anchor: end, head: start } : { anchor: start, head: end };
      return {
        text,
        scrollTop: area.scrollTop,
        typed: difference(text, area.value),
        selection: document.activeElement === area ? ends : undefined,
      };
    },
  };
}

/** An excerpt shows this many characters on each side of a mistake. */
const CONTEXT = 30;

/**
 * @param {string} text
 * @param {Span} span
 */
function excerpt(text, { from, to }) {
  const before = text.slice(0, from).split("\n").at(-1)?.trimStart() ?? "";
  const rest = text.slice(from).split("\n", 1)[0] ?? "";
  const marked = rest.slice(0, Math.min(to - from, 4 * CONTEXT));
  const after = rest.slice(marked.length);
  return h(
    "pre",
    {},
    before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before,
    h("mark", {}, marked),
    after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after,
  );
}

/**
 * Returns the one smallest change that turns a text into another.
 * @param {string} old
 * @param {string} text
 * @returns {Change}
 */
function difference(old, text) {
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}
