// Fills in a question's empty fields, so that choosing it gives an answer at once.

import { parseBuild } from "./build.js";
import { planOf } from "./plans/plan.js";
import { rangesAround, shiftsAround, stepFor } from "./range.js";

/** @import {Desk} from "./fields.js" */
/** @import {Question} from "./link.js" */
/** @import {Input} from "./types.js" */

/** How many suggestions are put to the engine, in search of one that it answers. */
const MOST_TRIES = 12;

/**
 * @param {Desk} desk
 * @param {Input[]} variables
 * @returns {Promise<Partial<Question>>}
 */
export async function suggest(desk, variables) {
  const q = desk.question;
  const steps = variables.map(({ name, default: value }) => `${name}=${stepFor(value)}`).join("\n");
  switch (q.ask) {
    case "kill":
      return { life: q.life || (q.view === "dice" ? "100" : "10000") };
    case "roll":
      return { n: q.n || (q.view === "fight" ? "" : "10") };
    case "weights":
      return q.view === "dice" ? { step: q.step || steps } : {};
    case "best":
      return q.view === "dice" ? { spend: q.spend || "10", on: q.on || steps } : { choose: q.choose || "2" };
    case "plan": {
      const buffs = variables.map(({ name, default: value }) => `${name}+=${stepFor(value, 10)}@20/60`);
      const uses = q.use ? [q.use] : [...(q.view === "dice" ? [] : [""]), ...buffs, ""];
      return firstAnswered(
        desk,
        uses.map((use) => ({ use, fight: q.fight || "300" })),
      );
    }
    case "sweep":
    case "solve":
      return varying(desk, variables);
    default:
      return {};
  }
}

/**
 * @param {Desk} desk
 * @param {Input[]} variables
 */
async function varying(desk, variables) {
  const q = desk.question;
  const field = q.ask === "sweep" ? "over" : "between";
  const [, ...others] = q.build.map(parseBuild);
  /** @param {Input} input */
  const rank = ({ name }) => (name === q.vary ? 2 : Number(others.some(({ stats }) => stats.has(name))));
  const tries = variables
    .toSorted((a, b) => rank(b) - rank(a))
    .flatMap(({ name, default: value }) =>
      (q.yaml.length > 1 ? [shiftsAround(value)] : rangesAround(value)).map((range) => ({
        vary: name,
        [field]: range[field],
      })),
    );
  const isChosen = q.vary && q[field] && (q.view !== "builds" || variables.some(({ name }) => name === q.vary));
  const target = q.ask === "solve" && !q.equals ? await targetOf(desk) : {};
  if (isChosen || tries.length === 0) return target;
  const both = q.view === "builds" || q.yaml.length > 1 ? { both: /** @type {const} */ ("yes") } : {};
  return firstAnswered(
    desk,
    tries.map((fields) => ({ ...fields, ...target, ...both })),
  );
}

/**
 * A lone subject has no other to break even with, so it starts by aiming at about its own figure.
 * @param {Desk} desk
 * @returns {Promise<Partial<Question>>}
 */
async function targetOf(desk) {
  const q = desk.question;
  const { query } = planOf({ ...q, ask: "odds" });
  const count =
    q.view === "dice"
      ? q.roll.filter((roll) => roll.trim()).length
      : query && "label" in query.request && query.request.label?.length;
  if (!query || count !== 1) return {};
  const { mean } = await desk.consult({ ...query, command: "odds", request: { ...query.request, mean: true } });
  return { equals: mean ?? "" };
}

/**
 * Only a game's skill is tried out: it is quick, and its stats have limits that the page cannot know.
 * @param {Desk} desk
 * @param {Partial<Question>[]} tries
 */
async function firstAnswered(desk, tries) {
  const q = desk.question;
  for (const fields of q.view === "builds" && tries.length > 1 ? tries.slice(0, MOST_TRIES) : []) {
    const { query } = planOf({ ...q, ...fields });
    if (query && !(await desk.consult(query)).problem) return fields;
  }
  return tries[0] ?? {};
}
