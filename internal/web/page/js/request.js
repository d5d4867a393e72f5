// Turns a question into what the engine is asked.

import { changesOf, difference, parseBuild } from "./build.js";

/** @import {Question} from "./link.js" */
/** @import {Query, Requests} from "./types.js" */

/** @typedef {{query?: Query, hint?: string}} Plan A hint says what is still to be filled in. */

/**
 * @param {Question} q
 * @param {boolean} hasFile whether the file that q names is at hand
 * @returns {Plan}
 */
export function planOf(q, hasFile) {
  switch (q.view) {
    case "dice":
      return dice(q);
    case "builds":
      return builds(q);
    case "drops":
      return drops(q);
    case "logs":
      return logs(q, hasFile);
    default:
      return {};
  }
}

/**
 * Makes a call, which the type check holds to the command table.
 * @template {keyof Requests} Command
 * @param {Command} command
 * @param {Requests[Command]} request
 * @param {string} [upload]
 * @returns {Plan}
 */
function call(command, request, upload) {
  return { query: { command, request, upload } };
}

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
 * @param {Question} q
 * @returns {Plan}
 */
function dice(q) {
  const subjects = q.roll.filter((roll) => roll.trim());
  if (subjects.length === 0) return { hint: "Type a roll, such as 3d6 or d20 + 5 >= 15." };
  /** @type {Requests["odds"]} */
  const request = { subjects, params: paramsOf(q.set), dialect: q.dialect, exact: q.exact !== "" };
  if (q.simulate.trim()) {
    // There is always a seed, so that a link and an export give the answer that is shown.
    const [runs, seed] = [q.simulate, q.seed.trim() || "1"].map((text) => Number(text.replace(/[,_\s]/g, "")));
    if (!runs || runs < 1 || !Number.isSafeInteger(runs) || !Number.isSafeInteger(seed) || Number(seed) < 0)
      return { hint: "Give the runs to simulate, and any seed, as whole numbers." };
    Object.assign(request, { simulate: runs, seed });
  }
  const { query, ...rest } = asking(q, request);
  return { ...rest, query: { command: "", request, ...query, inputs: true } };
}

/**
 * @param {Question} q
 * @returns {Plan}
 */
function builds(q) {
  const [first = parseBuild(""), ...others] = q.build.map(parseBuild);
  return asking(q, {
    subjects: [`${q.game}:${q.formula.trim() || q.skill}`, ...changesOf(first, (value) => value)],
    with: first.effects,
    // A search starts from one build.
    vs: q.ask === "best" ? [] : others.map((other) => difference(first, other)).filter(Boolean),
  });
}

/**
 * Puts the chosen question to some subjects.
 * @param {Question} q
 * @param {Requests["odds"]} subjects
 * @returns {Plan}
 */
function asking(q, subjects) {
  const common = { ...subjects, view: q.chart };
  switch (q.ask) {
    case "sweep": {
      const first = axis(q.vary, q.over);
      if (first.length === 0)
        return { hint: "Name what to vary, and its values. In a roll, any new name will do: d20 >= dc." };
      return call("table", { ...common, for: [...first, ...axis(q.vary2, q.over2)] });
    }
    case "solve": {
      const interval = axis(q.vary, q.between);
      if (interval.length === 0)
        return { hint: "Name what to vary, and where to look. In a roll, any new name will do: d20 >= dc." };
      return call("solve", { ...common, for: interval, equals: q.equals.trim() });
    }
    case "kill":
      if (!q.life.trim()) return { hint: "Give the target's life." };
      return call("kill", { ...common, life: q.life, rate: q.rate.trim() });
    case "best":
      if (!/^\s*[1-9]\d{0,3}\s*$/.test(q.choose)) return { hint: "Say how many effects to add, as a whole number." };
      return call("best", { ...common, choose: Number(q.choose) });
    default:
      return call(q.ask, common);
  }
}

/**
 * @param {string} name
 * @param {string} values
 */
function axis(name, values) {
  return name.trim() && values.trim() ? [`${name.trim()}=${values.trim()}`] : [];
}

/**
 * @param {Question} q
 * @returns {Plan}
 */
function drops(q) {
  if (!q.chance.trim()) return { hint: "Give the chance of the drop, such as 1/512 or 0.6%." };
  return call("drop", {
    subjects: [q.chance],
    tries: q.tries.trim(),
    copies: q.copies.trim(),
    since: q.since.trim(),
    view: q.chart,
  });
}

/**
 * @param {Question} q
 * @param {boolean} hasFile
 * @returns {Plan}
 */
function logs(q, hasFile) {
  if (q.file && !hasFile) return { hint: `A link holds no file. Choose “${q.file}” again to see the answer.` };
  if (!q.file && !q.data.trim()) return { hint: "Drop a file on the page, or paste what you saw." };
  const name = q.file || "pasted text";
  const upload = q.file;
  /** @type {Requests["check"]} */
  const request = { files: q.file ? {} : { [name]: q.data } };
  if (q.evidence === "log") {
    request.me = q.me.trim();
    request.spell = q.spell.trim();
    request.kind = q.kind;
    request.all = q.all !== "";
    request.by = q.by ? [q.by] : [];
  }
  if (!q.model.trim()) {
    if (q.evidence !== "log") return { hint: "Give the model to test, such as chance(26%) or d20." };
    return call("log", { ...request, subjects: [name] }, upload);
  }
  request.subjects = [q.model, ...q.stats.split(/\s(?=\w+[+-]?=[^=])/).filter((change) => change.trim())];
  request.with = q.with.trim() ? [q.with] : [];
  const lines = q.data.split("\n").flatMap((line) => line.trim() || []);
  if (q.evidence === "counts" && !q.file && lines.every((line) => /^[\d,_ ]+\/[\d,_ ]+$/.test(line)))
    request.saw = lines;
  else if (q.evidence === "log") request.log = [name];
  else request[q.evidence] = name;
  const rule = q.evidence === "rolls" ? "" : q.rule.trim();
  return rule ? call("fit", { ...request, rule }, upload) : call("check", request, upload);
}
