// Lays out an answer's parts. The engine has formatted every figure already.

import { chart } from "./chart.js";
import { capitalise, fold, h } from "./dom.js";

/** @import {Column, Command, Part, Reply, Run} from "./types.js" */

/** The folds that the user has opened, which later answers follow. */
const opened = new Set();

/** Up to this width in pixels, a table that does not fit gives each row a block. */
const NARROW = 620;

/** So does one with a cell of more characters than this. */
const WORDY = 80;

/**
 * @param {Reply} reply
 * @param {Command | undefined} command
 * @returns {Record<"verdict" | "body" | "rest", HTMLElement[]>}
 */
export function layOut({ parts = [], notes = [] }, command) {
  const isTest = (command === "check" || command === "fit") && parts[0]?.kind === "verdict";
  const verdict = parts.filter(({ kind }) => kind === "verdict");
  const lists = parts.filter(({ kind }) => kind === "outcomes");
  const statistics = parts.filter(({ kind }) => isTest && kind === "line");
  const body = parts.filter((part) => ![...verdict, ...lists, ...statistics].includes(part));
  const remarks = notes.map((note) => h("li", {}, note));
  return {
    verdict: verdict.map(element),
    body: ordered(body).map(element),
    rest: [
      ...(notes.length > 0 ? [h("ul", { class: "notes", "aria-label": "Notes" }, remarks)] : []),
      ...(statistics.length > 0 ? [folded("statistics", "The statistics", statistics)] : []),
      ...(lists.length > 0 ? [folded("outcomes", "Every outcome", lists)] : []),
    ],
  };
}

/**
 * Lays out an answer that comes under another.
 * @param {Reply} reply
 * @param {boolean} chartOnly
 * @param {string[]} noted by the other already
 */
export function layOutExtra({ parts = [], notes = [], problem }, chartOnly, noted) {
  if (problem) return [h("p", { class: "caption" }, capitalise(problem.message))];
  if (chartOnly) return parts.filter(({ kind }) => kind === "chart").map(element);
  const text = parts.filter(({ kind }) => kind !== "chart" && kind !== "line");
  return [
    ...text.map((part) => element(part.kind === "verdict" ? { ...part, kind: "line" } : part)),
    ...notes.filter((note) => !noted.includes(note)).map((note) => h("p", { class: "caption" }, note)),
  ];
}

/**
 * A terminal is read from the bottom, and a page from the top. So here a chart comes before a long table of the same figures.
 * @param {Part[]} parts
 */
function ordered(parts) {
  const [table, next] = parts;
  const isLong = (table?.columns?.[0]?.cells?.length ?? 0) > 6;
  return table && isLong && next?.kind === "chart" ? parts.with(0, next).with(1, table) : parts;
}

/**
 * Reports whether a table gives a main figure for each subject, in its second column.
 * @param {Column[]} columns
 */
function isSummary([labels, figures]) {
  return !labels?.name && /^(mean|chance)/.test(figures?.name ?? "");
}

/**
 * Returns the gist of an answer in a line.
 * @param {Reply} reply
 */
export function headline({ parts = [] }) {
  const first = parts.find(({ kind }) => ["verdict", "line", "table"].includes(kind));
  if (!first?.columns) return plain(first?.runs ?? []);
  const [, figures] = first.columns;
  if (!isSummary(first.columns) || !figures?.cells) return "";
  return `${capitalise(figures.name ?? "")} ${figures.cells.map((cell) => cell.text?.trim()).join(" · ")}`;
}

/** @param {Run[]} runs */
function plain(runs) {
  return runs.map((run) => run.text).join("");
}

/** @param {Part} part */
function element(part) {
  const runs = (part.runs ?? []).map(piece);
  switch (part.kind) {
    case "heading":
      return h("h2", {}, runs);
    case "verbatim":
      return h("pre", {}, runs);
    case "chart":
      return chart(part.svg ?? "", part.title ?? "");
    case "table":
    case "outcomes":
      return table(part);
    default:
      return h("p", { class: part.kind }, runs);
  }
}

/** @param {Run | undefined} run */
function piece(run) {
  return run?.strong ? h("strong", {}, run.text) : run?.text;
}

/** @param {Part} part */
function table({ title, columns = [], runs, shares }) {
  /** @param {Column} column */
  const look = (column) => (column.numeric ? "number" : undefined);
  const head = columns.map((column) => h(column.name ? "th" : "td", { class: look(column) }, column.name));
  const rows = (columns[0]?.cells ?? []).map((_, row) =>
    h(
      "tr",
      {},
      ...columns.map((column) =>
        h("td", { class: look(column), "data-name": column.name }, piece(column.cells?.[row])),
      ),
    ),
  );
  for (const [i, row] of shares ? rows.entries() : []) row.style.setProperty("--share", `${100 * (shares?.[i] ?? 0)}%`);
  const grid = h("table", { class: shares && "shares" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
  return h(
    "div",
    { class: isSummary(columns) ? "table summary" : "table" },
    title && h("h3", {}, title),
    h("div", { class: "scroll" }, grid),
    runs && h("p", { class: "caption" }, plain(runs)),
  );
}

/**
 * Some parts are long, so a fold's are built only when it is opened.
 * @param {string} name
 * @param {string} title
 * @param {Part[]} parts
 */
function folded(name, title, parts) {
  const body = h("div", { class: name }, opened.has(name) && parts.map(element));
  const details = fold(title, opened.has(name), body);
  details.firstElementChild?.setAttribute("id", `show-${name}`);
  details.addEventListener("toggle", () => {
    if (details.open) opened.add(name);
    else opened.delete(name);
    if (details.open && !body.hasChildNodes()) body.append(...parts.map(element));
    fitTables(body);
  });
  return details;
}

/**
 * Keeps every column of the tables within reach: on a phone in sight, and elsewhere by the keyboard too.
 * @param {Element} within
 */
export function fitTables(within) {
  const frames = [...within.querySelectorAll(".scroll")];
  const wide = frames.filter((frame) => frame.scrollWidth > frame.clientWidth + 1);
  const wordy = frames.filter((frame) =>
    [...frame.querySelectorAll("td")].some((cell) => cell.textContent.length > WORDY),
  );
  if (innerWidth <= NARROW) for (const frame of [...wide, ...wordy]) frame.classList.add("stacked");
  else for (const frame of wide) frame.setAttribute("tabindex", "0");
}
