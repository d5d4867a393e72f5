// Changes a build's entries, and writes it again. The engine reads YAML; every line that is not changed stays as it was typed.

/** @import {Entry} from "../../types.js" */

/** A section that would pass this many characters on one line gets a line for each item. */
const WIDEST = 60;

/**
 * What each entry held when it was read.
 * @type {WeakMap<Entry, string>}
 */
const asRead = new WeakMap();

/**
 * Notes what an outline holds, so that what changes in it can be told.
 * @param {Entry} entry
 */
export function remember(entry) {
  if (entry.indent === undefined) asRead.set(entry, flow(entry));
  else for (const item of entry.items ?? []) remember(item);
  return entry;
}

/**
 * Reports whether two names are one to the engine, which overlooks case and punctuation.
 * @param {string} a
 * @param {string} b
 */
export function isSame(a, b) {
  const [x, y] = [a, b].map((name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  return x === y;
}

/**
 * @param {Entry | undefined} map
 * @param {string} key
 */
export function find(map, key) {
  return map?.items?.find((item) => isSame(item.key ?? "", key));
}

/**
 * @param {string} text
 * @param {string} [key]
 * @returns {Entry}
 */
export function textEntry(text, key) {
  return { kind: "text", text, ...(key !== undefined && { key }) };
}

/**
 * Makes an entry a line of a rotation.
 * @param {Entry} entry
 * @param {{use: string, if?: string}} line
 */
export function setLine(entry, { use, if: condition }) {
  const items = [textEntry(use, "use"), textEntry(condition ?? "", "if")];
  return Object.assign(entry, condition ? { kind: "map", text: "", items } : { kind: "text", text: use, items: [] });
}

/** @param {Entry} root */
export function write(root) {
  return `${[...(root.above ?? []), ...blockOf(root, root.indent ?? 0, true), ...(root.below ?? [])].join("\n")}\n`;
}

/**
 * Returns the lines of a map's or a list's items.
 * @param {Entry} parent
 * @param {number} indent
 * @param {boolean} isRoot
 * @returns {string[]}
 */
function blockOf(parent, indent, isRoot) {
  return (parent.items ?? []).flatMap((entry) => {
    const { above = [], lines, items = [] } = entry;
    if (lines && entry.indent !== undefined) return [...above, ...lines, ...blockOf(entry, entry.indent, false)];
    if (lines && asRead.get(entry) === flow(entry)) return [...above, ...lines];
    const head = " ".repeat(indent) + (parent.kind === "list" ? "-" : `${scalar(entry.key ?? "", false)}:`);
    const comments = entry.comments ? ` ${entry.comments}` : "";
    const line = `${head} ${entry.kind === "text" ? scalar(entry.text ?? "", false) : flow(entry)}`;
    if (!isRoot || entry.kind === "text" || (line.length <= WIDEST && items.every(({ kind }) => kind === "text")))
      return [...above, line + comments];
    return [...above, head + comments, ...blockOf(entry, indent + 2, false)];
  });
}

/**
 * Returns an entry's value on one line.
 * @param {Entry} entry
 * @returns {string}
 */
export function flow({ kind, text = "", items = [] }) {
  if (kind === "text") return scalar(text, true);
  if (kind === "list") return `[${items.map(flow).join(", ")}]`;
  return `{${items.map((item) => `${scalar(item.key ?? "", true)}: ${flow(item)}`).join(", ")}}`;
}

/**
 * Quotes text that YAML would read as something else.
 * @param {string} typed
 * @param {boolean} inBrackets
 */
function scalar(typed, inBrackets) {
  const text = typed.includes("\n") ? typed : typed.trim();
  const isPlain = /^(<<|-?[\w(.+][ -~]*)$/.test(text) && !/: |:$| #|^(null|\.\.\..*)$/i.test(text);
  if (isPlain && !(inBrackets && /[,[\]{}?]/.test(text))) return text;
  return JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028\u2029]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
