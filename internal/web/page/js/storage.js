// What the browser keeps for the page. Each item has a key of its own, so that tabs do not write over each other.
//
// Later releases have to read what is stored: an item is JSON, and its question is a link.

import { decode, LinkError } from "./link.js";

/** @import {Question} from "./link.js" */

/**
 * @typedef {object} Item
 * @property {string} link
 * @property {number} time when it was last changed or opened, in milliseconds since 1970
 * @property {string} [place] of a draft
 * @property {string} [step] of the browser's history, at which a draft was last changed
 */

export function newId() {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

/**
 * Returns the items of one kind, by name, the latest first.
 * @param {"draft" | "saved"} kind
 * @returns {[name: string, item: Item][]}
 */
export function stored(kind) {
  const prefix = `luck.${kind}.`;
  /** @type {[string, Item][]} */
  const items = [];
  attempt(() => {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(prefix))) {
      attempt(() => items.push([key.slice(prefix.length), JSON.parse(localStorage.getItem(key) ?? "")]));
    }
  });
  return items.filter(([, item]) => typeof item?.link === "string").sort((a, b) => b[1].time - a[1].time);
}

/**
 * Stores an item, or removes it, and reports whether the browser let it.
 * @param {"draft" | "saved"} kind
 * @param {string} name
 * @param {Item} [item]
 */
export function store(kind, name, item) {
  const key = `luck.${kind}.${name}`;
  return attempt(() => (item ? localStorage.setItem(key, JSON.stringify(item)) : localStorage.removeItem(key)));
}

/**
 * Returns nothing for an item of a later release, which stays where it is.
 * @param {Item | undefined} item
 * @returns {Question | undefined}
 */
export function questionIn(item) {
  try {
    return item && decode(item.link, Number.POSITIVE_INFINITY);
  } catch (error) {
    if (error instanceof LinkError) return undefined;
    throw error;
  }
}

/**
 * The store may be full, or forbidden.
 * @param {() => void} act
 */
function attempt(act) {
  try {
    act();
    return true;
  } catch {
    return false;
  }
}
