// Turns a question into what the engine is asked.

import { asking, mostSubjects, paramsOf } from "./asking.js";
import { builds } from "./builds.js";
import { call, carrying, PACK } from "./call.js";
import { logs } from "./evidence.js";
import { fight } from "./fight.js";

/** @import {Question} from "../link.js" */
/** @import {Plan} from "./call.js" */

/**
 * @param {Question} q
 * @param {(name: string) => boolean} [isAtHand] whether the user has chosen a file of that name
 * @param {string} [format] of an export
 * @returns {Plan}
 */
export function planOf(q, isAtHand = () => false, format = "") {
  switch (q.view) {
    case "dice":
      return dice(q);
    case "builds":
      return builds(q);
    case "fight":
      return fight(q);
    case "drops":
      return drops(q, format);
    case "logs":
      return logs(q, isAtHand);
    case "games":
      return games(q);
    default:
      return {};
  }
}

/**
 * @param {Question} q
 * @returns {Plan}
 */
function dice(q) {
  const subjects = q.roll.filter((roll) => roll.trim());
  if (subjects.length === 0) return { command: "odds", hint: "Type a roll, such as 3d6 or d20 + 5 >= 15." };
  const left = subjects.splice(mostSubjects(q));
  const request = { subjects, params: paramsOf(q.set), dialect: q.dialect };
  const { query, ...rest } = asking(q, request);
  const remarks =
    left.length > 0 ? [`This question takes the first ${subjects.length > 1 ? "two rolls" : "roll"}.`] : [];
  return { ...rest, remarks, query: { command: "", request, ...query, inputs: true } };
}

/**
 * @param {Question} q
 * @param {string} format
 * @returns {Plan}
 */
function drops(q, format) {
  if (!q.chance.trim()) return { command: "drop", hint: "Give the chance of the drop, such as 1/512 or 0.6%." };
  return call(q, "drop", {
    subjects: [q.chance, ...(q.rival.trim() ? [q.rival] : [])],
    view: q.chart,
    round_tries: format === "csv" && !q.simulate.trim(),
  });
}

/**
 * @param {Question} q
 * @returns {Plan}
 */
function games(q) {
  if (q.game) return call(q, "games", { subjects: [q.game] });
  if (!q.pack.trim()) return { hint: "Write a game, or open its file." };
  const request = { files: carrying(q).files, subjects: [PACK] };
  const check = {
    title: "Its own examples",
    query: { command: /** @type {const} */ ("games"), request: { ...request, check: true } },
  };
  return { ...call(q, "games", request), extras: [check] };
}
