// What the Builds view asks: the first build, and the others as changes to it.

import { changesOf, difference, isShift, letter, parseBuild } from "../build.js";
import { asking, leftOut, mostSubjects, variedBy } from "./asking.js";
import { carrying } from "./call.js";

/** @import {Build} from "../build.js" */
/** @import {Question} from "../link.js" */
/** @import {Plan} from "./call.js" */

/**
 * @param {Question} q
 * @returns {Plan}
 */
export function builds(q) {
  const [first = parseBuild(""), ...others] = q.build.map(parseBuild);
  /** @type {string[]} */
  const remarks = [];
  if (q.ask === "kill" && [first, ...others].filter(({ stats }) => stats.delete("life")).length > 0)
    remarks.push("Life starts at the target's and falls with each hit, whatever the builds give for it.");
  const rivals = others
    .map((build, i) => ({ build, label: letter(i + 1) }))
    .filter(({ build }) => difference(first, build));
  remarks.push(...leftOut(rivals.splice(mostSubjects(q) - 1).map(({ label }) => label)));
  for (const name of variedBy(q)) {
    for (const { build, label } of rivals) remarks.push(...vary(name, first, build, label, q.both !== ""));
  }
  const plan = asking(q, {
    ...carrying(q),
    subjects: [`${q.game}:${q.formula.trim() || q.skill}`, ...changesOf(first, (value) => value)],
    with: first.effects,
    vs: rivals.map(({ build }) => difference(first, build)),
    label: ["A", ...rivals.map(({ label }) => label)],
  });
  return { ...plan, remarks };
}

/**
 * Settles what becomes of a later build's own value for a stat that is varied, and says so.
 * @param {string} name
 * @param {Build} first
 * @param {Build} build is changed
 * @param {string} label
 * @param {boolean} both whether it is to keep its distance from the first, rather than its value
 */
function vary(name, first, build, label, both) {
  const [ours = "", theirs = ""] = [first, build].map(({ stats }) => stats.get(name)?.trim());
  if (!theirs || isShift(theirs)) return [];
  if (!both || !ours || isShift(ours)) return [`${name} varies in A alone: ${label} stays at ${theirs}.`];
  build.stats.set(name, `+=(${theirs})-(${ours})`);
  return [
    `${name} varies in both. The values shown are A's, and ${label} keeps its gap, that of ${theirs} from ${ours}.`,
  ];
}
