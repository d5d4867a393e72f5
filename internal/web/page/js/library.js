// Questions that the user has named, and the file that carries them to another browser:
// {"luck": 1, "saved": [{"name": "…", "link": "#v=1&…"}]}

import { decode, encode, LinkError } from "./link.js";
import { store, stored } from "./storage.js";

/** @import {Question} from "./link.js" */

const FULL = "This browser will keep no more. Export your saved builds, and remove some.";

/**
 * Saves a question under a name, in place of any other of that name.
 * @param {string} name
 * @param {Question} question
 */
export function saveAs(name, question) {
  if (!store("saved", name, { link: encode(question), time: Date.now() })) throw new Error(FULL);
}

export function exported() {
  return `${JSON.stringify({ luck: 1, saved: stored("saved").map(([name, { link }]) => ({ name, link })) }, null, 2)}\n`;
}

/**
 * Adds the builds of a file, and replaces none: one whose name is taken by another gets a number.
 * @param {string} file its name
 * @param {string} text
 * @returns {number} how many were new
 */
export function importFrom(file, text) {
  const known = new Map(stored("saved").map(([name, { link }]) => [name, link]));
  const before = known.size;
  for (const { name, question } of read(file, text).reverse()) {
    const link = encode(question);
    let free = name;
    for (let n = 2; (known.get(free) ?? link) !== link; n++) free = `${name} (${n})`;
    if (!known.has(free)) saveAs(free, question);
    known.set(free, link);
  }
  return known.size - before;
}

/**
 * @param {string} file
 * @param {string} text
 */
function read(file, text) {
  const foreign = new Error(`“${file}” is not a file of saved builds, such as “Export all” makes.`);
  /** @type {{luck?: unknown, saved?: ({name?: unknown, link?: unknown} | null)[]} | null} */
  let contents;
  try {
    contents = JSON.parse(text);
  } catch {
    throw foreign;
  }
  if (Number(contents?.luck) > 1) throw new Error(`“${file}” needs a newer version of luck.`);
  if (contents?.luck !== 1 || !Array.isArray(contents.saved)) throw foreign;
  return contents.saved.map((entry) => {
    if (typeof entry?.name !== "string" || typeof entry.link !== "string") throw foreign;
    try {
      return { name: entry.name, question: decode(entry.link, Number.POSITIVE_INFINITY) };
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      throw new Error(`Nothing was imported, since “${entry.name}” cannot be opened: ${error.message}.`);
    }
  });
}
