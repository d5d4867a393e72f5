// What the Fight view asks. Each build is a file of its own, named after its letter.

import { letter } from "../build.js";
import { asking, leftOut, mostSubjects, variedBy } from "./asking.js";
import { call, carrying, isFight } from "./call.js";

/** @import {Question} from "../link.js" */
/** @import {Extra, Plan} from "./call.js" */

/** @param {number} index of a build */
export function fileOf(index) {
  return `${letter(index)}.yaml`;
}

/**
 * Returns the game that a build names.
 * @param {string} yaml
 */
export function gameIn(yaml) {
  return /^(?:[^#\n]*[{,])?\s*"?game"?\s*:[ \t]*["']?([^\n#"',}]*)/im.exec(yaml)?.[1]?.trim() ?? "";
}

/** @param {string} name */
export function isYaml(name) {
  return /\.ya?ml$/i.test(name);
}

/**
 * @param {Question} q
 * @returns {Plan}
 */
export function fight(q) {
  if (!q.yaml[0]?.trim()) return { hint: "Choose a game to start from, or paste a build." };
  const texts = q.yaml.slice(0, mostSubjects(q));
  const files = Object.fromEntries(texts.map((text, i) => [fileOf(i), text]));
  const subjects = Object.keys(files);
  for (const game of texts.map(gameIn).filter(isYaml)) {
    if (!q.pack.trim()) return { hint: `This build is for a game of your own. Open “${game}” too.` };
    files[game] ??= q.pack;
  }
  const varied = texts.length > 1 ? variedBy(q) : [];
  const shifted = q.both ? varied : [];
  const request = {
    ...carrying(q, files),
    subjects: [...subjects, ...shifted.map((name) => `${name}+=more_${name}`)],
    label: texts.map((_, i) => letter(i)),
  };
  const remarks = [
    ...leftOut(q.yaml.map((_, i) => letter(i)).slice(texts.length)),
    ...varied.map((name) =>
      q.both ? `more_${name} is added to each build's own ${name}.` : `${name} takes the same value in every build.`,
    ),
  ];
  /** @param {string} name */
  const axisOf = (name) => (shifted.includes(name.trim()) ? `more_${name.trim()}` : name);
  const isResult = isFight(q) && q.ask === "odds" && !q.play && !q.simulate.trim();
  return {
    ...asking({ ...q, vary: axisOf(q.vary), vary2: axisOf(q.vary2) }, request),
    remarks,
    extras: isResult ? extras(q, request) : [],
  };
}

/**
 * @param {Question} q
 * @param {import("../types.js").Requests["explain"]} request
 * @returns {Extra[]}
 */
function extras(q, request) {
  const length = q.length.trim() || /^length\s*:\s*([^\s#]+)/im.exec(q.yaml[0] ?? "")?.[1] || "forever";
  const course = length === "forever" && !q.life.trim() && call(q, "fight", { ...request, length: "60" }).query;
  const weights = call(q, "weights", request).query;
  return [
    ...(course ? [{ title: "The first minute", query: course, chartOnly: true }] : []),
    ...(weights ? [{ title: "What each stat is worth", query: weights }] : []),
  ];
}
