// What the Logs view asks.

import { listed } from "../dom.js";
import { axis } from "./asking.js";
import { call, carrying, linesOf } from "./call.js";

/** @import {Question} from "../link.js" */
/** @import {Query, Requests} from "../types.js" */
/** @import {Plan} from "./call.js" */

/** The name under which pasted text goes to the engine. */
export const PASTED = "pasted text";

/** A count on a line of its own: 2822/10907. */
export const COUNT = /^([\d,_ ]+)\/([\d,_ ]+)$/;

/**
 * Returns the game that a model starts with.
 * @param {string} model
 */
export function gameOfModel(model) {
  return /^\s*([a-z][\w-]*):/.exec(model)?.[1] ?? "";
}

/**
 * Returns the part of a query that carries the evidence. Its files' sizes are filled in when it is sent.
 * @param {Question} q
 */
function evidenceOf(q) {
  const uploads = linesOf(q.file).map((name) => ({ name, size: 0 }));
  return {
    names: q.file ? linesOf(q.file) : [PASTED],
    request: carrying(q, q.file ? {} : { [PASTED]: q.data }),
    uploads,
  };
}

/**
 * @param {Question} q
 * @returns {Query}
 */
export function columnsQuery(q) {
  const { names, request, uploads } = evidenceOf(q);
  return { command: "", request, columns: names[0] ?? "", uploads: uploads.slice(0, 1) };
}

/**
 * @param {Question} q
 * @param {(name: string) => boolean} isAtHand
 * @returns {Plan}
 */
export function logs(q, isAtHand) {
  const subjects = [q.model, ...(q.rival.trim() ? [q.rival] : [])];
  const typed = q.stats.split(/\s(?=\w+[+-]?=(?!=))/).filter((change) => change.trim());
  const unfinished = typed.filter((change) => /=\s*$/.test(change));
  const changes = typed.filter((change) => !unfinished.includes(change));
  const model = { subjects: [...subjects, ...changes], with: q.with.trim() ? [q.with] : [] };
  if (q.evidence === "samples") {
    if (!q.model.trim() || !(q.rival + q.within).trim())
      return { command: "samples", hint: "Give the rate that you expect, and another to tell it from." };
    return call(q, "samples", { ...carrying(q), ...model });
  }
  const isEstimate = q.estimate !== "" && q.evidence !== "rolls";
  const isRule = !isEstimate && q.rule.trim() !== "" && (q.evidence === "log" || q.evidence === "counts");
  const command = !q.model.trim() && q.evidence === "log" ? "log" : isRule || isEstimate ? "fit" : "check";
  const hint = lack(q, isAtHand, isEstimate);
  if (hint) return { command, hint };
  if (command === "check" && unfinished.length > 0)
    return {
      command,
      hint: `Under “Your stats”, finish ${listed(unfinished)} with your value, as in ${unfinished[0]}26%.`,
    };

  const { names, request, uploads } = evidenceOf(q);
  /** @type {Requests["check"]} */
  const data = { ...request, ...model };
  const [name = ""] = names;
  const lines = linesOf(q.data);
  if (q.evidence === "counts" && !q.file && lines.every((line) => COUNT.test(line))) data.saw = lines;
  else if (q.evidence === "log") data.log = names;
  else data[q.evidence === "counts" || command === "fit" ? "counts" : "rolls"] = name;

  const alone = { ...data, subjects: [q.model, ...changes] };
  const plan =
    command === "log"
      ? call(q, command, { ...request, subjects: names })
      : command === "check"
        ? call(q, command, data)
        : call(q, command, isEstimate ? { ...alone, for: axis(q.vary, q.between) } : alone);
  const isBare = command === "check" && gameOfModel(q.model) && changes.length === 0;
  if (isBare) plan.remarks = ["No stats are given here, so any that your data does not give have the game's defaults."];
  return { ...plan, ...(plan.query && { query: { ...plan.query, uploads } }) };
}

/**
 * Returns what is still to be given.
 * @param {Question} q
 * @param {(name: string) => boolean} isAtHand
 * @param {boolean} isEstimate
 */
function lack(q, isAtHand, isEstimate) {
  const files = linesOf(q.file);
  const lost = files.filter((name) => !isAtHand(name)).map((name) => `“${name}”`);
  if (lost.length > 0) return `The page keeps no file. Choose ${listed(lost)} again to see the answer.`;
  if (files.length > 1 && q.evidence !== "log")
    return `Only combat logs can be read together. Choose one of these ${files.length} files.`;
  if (!q.file && !q.data.trim()) return "Drop a file on the page, or paste what you saw.";
  if (!q.file && q.evidence === "counts" && /^(\w+,)*crits,hits\n(.*\n)*.*(,,[^,\n]*|,)$/m.test(q.data))
    return "Give the crits and the hits of each run.";
  if (!q.model.trim() && q.evidence !== "log") return "Give the model to test, such as chance(26%) or d20.";
  if (isEstimate && axis(q.vary, q.between).length === 0) return "Name the unknown value, and where to look for it.";
  return "";
}
