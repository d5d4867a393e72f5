// Boxes for a build's entries, by their shapes. They change the outline in place.

import { button, capitalise, h, remover } from "../../dom.js";
import { adder, textBox, tickBox } from "../../fields.js";
import { signedBox } from "../signed.js";
import { find, flow, isSame, textEntry } from "./yaml.js";

/** @import {Entry} from "../../types.js" */
/** @import {Box, Holder, Shape} from "./shapes.js" */

/**
 * @typedef {object} Editing
 * @property {() => void} save is for a change within a box
 * @property {(focus: string) => void} redraw saves, and draws the boxes afresh
 * @property {Set<string>} open the ids of the folds that are open
 */

/**
 * Returns an entry's items, or nothing if it holds something of another kind. A blank one becomes of this kind.
 * @param {Entry} entry
 * @param {"list" | "map"} kind
 */
export function itemsOf(entry, kind) {
  if (entry.kind === "text" && !entry.text) entry.kind = kind;
  if (entry.kind !== kind) return undefined;
  entry.items ??= [];
  return entry.items;
}

/**
 * Stands for an entry that is written in a way that the boxes cannot show.
 * @param {Entry} entry
 */
export function asWritten(entry) {
  return h("code", { class: "written", title: "Edit this in the text" }, flow(entry));
}

/**
 * @param {Editing} editing
 * @param {Entry} entry
 * @param {Shape & Holder} shape
 * @param {string} id
 * @returns {HTMLElement}
 */
export function holder(editing, entry, shape, id) {
  const items = itemsOf(entry, shape.kind === "list" ? "list" : "map");
  if (!items) return asWritten(entry);
  const rows = items.map((item, i) => {
    const key = item.key ?? String(i);
    const own =
      shape.kind === "record" ? Object.entries(shape.keys).find(([name]) => isSame(name, key))?.[1] : shape.of;
    const title = own?.title || item.key || `${capitalise(shape.noun)} ${i + 1}`;
    const remove = remover(`${id}-${key}-remove`, title, () => {
      items.splice(i, 1);
      editing.redraw(`${id}-add`);
    });
    const inner = `${id}-${key}`;
    if (!own || "words" in own || own.kind === "switch") {
      const control = box(editing, item, /** @type {Box | undefined} */ (own) ?? { kind: "text", start: "" }, inner);
      return h("div", { class: "entry" }, h("label", { for: inner }, title), control, remove);
    }
    const body = holder(editing, item, /** @type {Shape & Holder} */ (own), inner);
    if (shape.kind === "record")
      return h("div", { class: "group" }, h("div", { class: "entry" }, h("b", {}, title), remove), body);
    return h("div", { class: "part" }, part(editing, inner, title, item, body), remove);
  });
  return h("div", { class: "entries" }, rows, addTo(editing, entry, items, shape, id));
}

/**
 * @param {Editing} editing
 * @param {string} id
 * @param {string} title
 * @param {Entry} entry
 * @param {HTMLElement} body
 */
function part({ open }, id, title, entry, body) {
  const gist = h("small", {}, flow(entry).slice(1, -1));
  const details = h(
    "details",
    { class: "fold", open: open.has(id) },
    h("summary", { id }, h("span", {}, title), gist),
    body,
  );
  details.addEventListener("toggle", () => {
    gist.textContent = flow(entry).slice(1, -1);
    if (details.open) open.add(id);
    else open.delete(id);
  });
  return details;
}

/**
 * @param {Editing} editing
 * @param {Entry} entry
 * @param {Box} shape
 * @param {string} id
 */
function box({ save }, entry, { kind, words = [], shifts }, id) {
  const parts = entry.kind === "text" ? [entry] : (entry.items ?? []);
  const isNames = kind === "names" && entry.kind === "list" && parts.every((part) => part.kind === "text");
  const value = parts.map(({ text }) => text).join(", ");
  if ((entry.kind !== "text" && !isNames) || value.includes("\n")) return asWritten(entry);
  /** @param {string} text */
  const set = (text) => {
    const names = kind === "names" && text.includes(",") ? text.split(",").filter((name) => name.trim()) : undefined;
    if (entry.indent !== undefined) Object.assign(entry, { indent: undefined, lines: undefined });
    Object.assign(
      entry,
      names ? { kind: "list", items: names.map((name) => textEntry(name)) } : { kind: "text", text, items: [] },
    );
    save();
  };
  if (kind === "switch" && /^(true|false)$/.test(value))
    return tickBox({ id }, value === "true", (on) => set(String(on)));
  if (shifts) return statBox(id, entry, set);
  const list =
    words.length > 0 &&
    h(
      "datalist",
      { id: `${id}-words` },
      words.map((word) => h("option", { value: word })),
    );
  return h("span", {}, textBox({ id, list: list ? list.id : undefined }, value, set), list);
}

/**
 * A build has no shifts, so one is written as a sum, with the value that the box held when it was entered.
 * @param {string} id
 * @param {Entry} entry
 * @param {(text: string) => void} set
 */
function statBox(id, entry, set) {
  let from = "";
  const { box, reading } = signedBox(
    { id },
    entry.text ?? "",
    () => from,
    (typed) => {
      const [, sign, amount] = /^\s*([+-])=\s*(.*)$/s.exec(typed) ?? [];
      /** @param {string} [text] */
      const term = (text = "") => (/^[\d.%]*$/.test(text) ? text : `(${text})`);
      set(sign && from ? `${term(from)} ${sign} ${term(amount)}` : typed);
    },
  );
  box.addEventListener("focus", () => {
    if (!/^\s*(\+|-=)/.test(box.value)) from = entry.text ?? "";
  });
  return h("span", { class: "signed" }, box, reading);
}

/**
 * @param {Shape} shape
 * @returns {Entry}
 */
function fresh(shape) {
  if (shape.kind !== "record") return "start" in shape ? textEntry(shape.start) : { kind: "list" };
  return { kind: "map", items: Object.entries(shape.start ?? {}).map(([key, text]) => textEntry(text, key)) };
}

/**
 * @param {Editing} editing
 * @param {Entry} entry
 * @param {Entry[]} items
 * @param {Shape & Holder} shape
 * @param {string} id
 */
function addTo({ redraw, open }, entry, items, shape, id) {
  /** @type {(of: Shape, key?: string) => void} */
  const add = (of, key) => {
    const inner = `${id}-${key ?? items.length}`;
    items.push({ ...fresh(of), ...(key !== undefined && { key }) });
    open.add(inner);
    redraw(of.kind === "record" && !of.start ? `${inner}-add` : inner);
  };
  if (shape.kind === "list")
    return button({ id: `${id}-add`, class: "add" }, `+ Add a ${shape.noun}`, () => add(shape.of));
  if (shape.kind === "record") {
    const absent = Object.entries(shape.keys).filter(([key]) => !find(entry, key));
    /** @type {[string, string][]} */
    const options = absent.map(([key, { title }]) => [key, title]);
    return adder(`${id}-add`, shape.noun, options, (key) => add(shape.keys[key] ?? shape, key));
  }
  const label = `Name of a new ${shape.noun}`;
  const name = textBox({ id: `${id}-add`, placeholder: label, "aria-label": label, required: true }, "", (text) =>
    name.setCustomValidity(find(entry, text) ? "That name is taken." : ""),
  );
  const form = h("form", { class: "adder" }, name, h("button", { id: `${id}-add-go` }, "Add"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    add(shape.of, name.value.trim().toLowerCase().replace(/\s+/g, "-"));
  });
  return form;
}
