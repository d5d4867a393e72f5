// Puts the chosen question to some subjects, be they rolls, builds or fights.

import { listed } from "../dom.js";
import { call, isFight } from "./call.js";

/** @import {Question} from "../link.js" */
/** @import {Requests} from "../types.js" */
/** @import {Plan} from "./call.js" */

/**
 * @param {string[]} settings each "name=value"
 * @returns {Record<string, string>}
 */
export function paramsOf(settings) {
  const pairs = settings.map((setting) => /^([^=]*)=?(.*)$/s.exec(setting) ?? []);
  return Object.fromEntries(
    pairs.map(([, name = "", value = ""]) => [name, value]).filter(([, value]) => value?.trim()),
  );
}

/**
 * Returns the names that a question varies, which need no value of their own.
 * @param {Question} q
 */
export function variedBy({ ask, vary, over, vary2, over2, between }) {
  const axes =
    ask === "sweep" ? [...axis(vary, over), ...axis(vary2, over2)] : ask === "solve" ? axis(vary, between) : [];
  return Object.keys(paramsOf(axes));
}

/**
 * @param {string} name
 * @param {string} values
 */
export function axis(name, values) {
  return name.trim() && values.trim() ? [`${name.trim()}=${values.trim()}`] : [];
}

/**
 * Returns how many subjects the question takes: a break-even is between two, or of one with a number.
 * @param {Question} q
 */
export function mostSubjects({ ask, equals, view }) {
  if (ask === "solve") return equals.trim() ? 1 : 2;
  return ask === "program" || (view !== "dice" && ask === "best") ? 1 : Number.POSITIVE_INFINITY;
}

/**
 * Returns the remark on builds that are past mostSubjects, if there are any.
 * @param {string[]} labels
 */
export function leftOut(labels) {
  return labels.length > 0 ? [`This question leaves out ${listed(labels)}.`] : [];
}

/**
 * @param {Question} q
 * @param {Requests["explain"]} subjects
 * @returns {Plan}
 */
export function asking(q, subjects) {
  const common = { ...subjects, view: q.chart };
  const anyName = q.view === "dice" ? " In a roll, any new name will do: d20 >= dc." : "";
  switch (q.ask) {
    case "sweep": {
      const first = axis(q.vary, q.over);
      if (first.length === 0) return { command: "table", hint: `Name what to vary, and its values.${anyName}` };
      return call(q, "table", { ...common, for: [...first, ...axis(q.vary2, q.over2)] });
    }
    case "solve": {
      const interval = axis(q.vary, q.between);
      if (interval.length === 0) return { command: "solve", hint: `Name what to vary, and where to look.${anyName}` };
      return call(q, "solve", { ...common, for: interval });
    }
    case "kill":
      return q.life.trim() ? call(q, "kill", common) : { command: "kill", hint: "Give the target's life." };
    case "plan":
      return q.fight.trim() ? call(q, "plan", common) : { command: "plan", hint: "Say how long the fight lasts." };
    case "program":
      return call(q, "fight", { ...common, program: true });
    case "odds":
      return call(q, isFight(q) ? "fight" : "odds", common);
    default:
      return call(q, q.ask, common);
  }
}
