// Makes a call of one command. Its options come from the question's fields of the same names, as the command table lists them.

import { FIELDS } from "../generated/options.js";
import { labelsOf } from "../labels.js";

/** @import {Field} from "../generated/options.js" */
/** @import {Question} from "../link.js" */
/** @import {Command, Option, Query, Requests} from "../types.js" */

/**
 * What to ask, or else a hint of what is still to be filled in.
 * @typedef {object} Plan
 * @property {Command} [command] whose options are on offer
 * @property {Query} [query]
 * @property {string} [hint]
 * @property {string[]} [remarks] on how the question was read
 * @property {Extra[]} [extras] what else is shown once the answer is
 */

/** @typedef {{title: string, query: Query, chartOnly?: boolean}} Extra */

/** The options that the forms set in ways of their own. */
const SET_BY_FORMS = /** @type {const} */ ([
  ...["subjects", "params", "files", "pack", "with", "vs", "for", "view", "summary"],
  ...["saw", "counts", "log", "rolls", "check", "program", "round_tries"],
]);

/**
 * Any other option has a box. The type check then demands a field for it in links.
 * @typedef {Exclude<Option, (typeof SET_BY_FORMS)[number]>} Boxed
 */
/** @typedef {[name: Boxed, type: Field[1], help: string]} Box */

const OF_LOGS = ["me", "all", "by", "kind", "spell", "after", "before", "buff"];
const OF_SHEETS = ["column", "tally", "where"];
const OF_HISTORIES = ["gaps", "skip_first", "shared_pity"];

/**
 * Returns the options of a command that mean something where it is asked.
 * @param {Question} q
 * @param {Command} command
 */
export function boxesOf(q, command) {
  /** @param {Option} name */
  const applies = (name) => {
    if (SET_BY_FORMS.some((set) => set === name)) return false;
    if (OF_LOGS.includes(name)) return q.evidence === "log";
    if (OF_SHEETS.includes(name)) return q.evidence !== "log";
    if (OF_HISTORIES.includes(name)) return q.evidence === "wishes";
    if (["length", "life", "play"].includes(name)) return command === "kill" || isFight(q);
    if (["dialect", "label", "policy"].includes(name)) return q.view === "dice";
    if (["choose", "from", "class"].includes(name)) return q.view !== "dice";
    if (name === "mean") return command === "odds";
    if (name === "simulate" && command === "roll") return false;
    if (["simulate", "seed", "exact"].includes(name)) return q.view !== "logs";
    return q.view !== "games";
  };
  return /** @type {Box[]} */ (FIELDS[command].filter(([name]) => applies(name)));
}

/**
 * Reports whether the question's first build has a rotation.
 * @param {Question} q
 */
export function isFight({ view, yaml }) {
  return view === "fight" && /^([^#\n]*[{,])?\s*"?rotation"?\s*:/im.test(yaml[0] ?? "");
}

/** @param {string} text */
export function linesOf(text) {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

/**
 * @template {Command} C
 * @param {Question} q
 * @param {C} command
 * @param {Requests[C]} request which the type check holds to the command table
 * @returns {Plan}
 */
export function call(q, command, request) {
  /** @type {Partial<Record<Option, string | string[] | number | boolean>>} */
  const options = {};
  for (const [name, type] of boxesOf(q, command)) {
    const text = q[name].trim();
    if (!text) continue;
    if (type !== "integer") {
      options[name] = type === "array" ? linesOf(text) : type === "boolean" || text;
      continue;
    }
    const number = /^(\d+(e\d+)?|\d{1,3}([,_ ]\d{3})+)$/.test(text) ? Number(text.replace(/[,_ ]/g, "")) : -1;
    if (!Number.isSafeInteger(number) || number < (name === "seed" ? 0 : 1))
      return { command, hint: `“${labelsOf(q.view)[name]}” takes whole numbers${name === "seed" ? "" : " from 1"}.` };
    options[name] = number;
  }
  // There is always a seed, so that a link and an export give the answer that is shown.
  if (options.simulate || command === "roll") options.seed ??= 1;
  else delete options.seed;
  if (options.spend) delete options.choose;
  return { command, query: { command, request: { .../** @type {Requests[C]} */ (options), ...request } } };
}

/** The name under which a user's own game goes to the engine. */
export const PACK = "pack.yaml";

/**
 * Returns the part of a request that carries some files, and any game of the user's own.
 * @param {Question} q
 * @param {Record<string, string>} [files]
 */
export function carrying({ pack }, files = {}) {
  return pack.trim() ? { pack: [PACK], files: { ...files, [PACK]: pack } } : { files };
}
