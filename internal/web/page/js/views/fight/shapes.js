// What the forms know of a build's keys: what each is called, and what it may hold.

import { capitalise } from "../../dom.js";

/** @import {Game, Named} from "../../types.js" */

/**
 * A text, a truth value or names with commas is a box. A record has some of its keys, a table has
 * a value under names that the user gives, and a list has any number of values.
 * @typedef {{title: string} & (Box | Holder)} Shape
 */
/** @typedef {{kind: "text" | "names" | "switch", start: string, words?: string[], shifts?: boolean}} Box */
/**
 * @typedef {{kind: "record", keys: Record<string, Shape>, noun: string, start?: Record<string, string>}
 *   | {kind: "table" | "list", of: Shape, noun: string}} Holder
 */

/**
 * The names that a build may use: its game's, and its own.
 * @typedef {Record<"actions" | "effects" | "resources", Named[]> & {game: Game | undefined}} Names
 */

/** @type {(title: string, start: string, words?: Named[]) => Shape} */
const text = (title, start, words = []) => ({ kind: "text", title, start, words: words.map(({ name }) => name) });

/** @type {(title: string, words: Named[]) => Shape} */
const names = (title, words) => ({
  kind: "names",
  title,
  start: words[0]?.name ?? "",
  words: words.map(({ name }) => name),
});

/** @type {(title: string) => Shape} */
const tick = (title) => ({ kind: "switch", title, start: "true" });

/**
 * Returns the sections of a build, but for its effects and its rotation, by key.
 * @param {Names} known
 * @returns {Record<"stats" | "own_actions" | "own_effects" | "procs" | "own_resources", Shape>}
 */
export function shapesOf({ game, actions, effects, resources }) {
  /** @type {(title: string, of?: "build" | "effect") => Shape} */
  const stats = (title, of) => {
    const isShift = of === "effect";
    const keys = (game?.stats ?? []).map(({ name, title, unit, default: base, step }) => {
      const start = (isShift ? step : base) ?? (unit === "percent" ? "10%" : isShift ? "1" : "100");
      return [
        name,
        unit === "switch" ? tick(capitalise(title)) : { ...text(capitalise(title), start), shifts: of === "build" },
      ];
    });
    return { kind: "record", title, noun: "a stat", keys: Object.fromEntries(keys) };
  };
  /** @type {(title: string) => Shape} */
  const amounts = (title) => ({
    kind: "record",
    title,
    noun: "a resource",
    keys: Object.fromEntries(resources.map(({ name, title }) => [name, text(capitalise(title), "1")])),
  });
  const skill = game?.skills.find(({ name }) => name === "hit") ?? game?.skills[0];
  const hit = { roll: text("Rolls", skill?.name ?? "d6", game?.skills), stats: stats("Its own stats") };
  const results = {
    grants: names("Grants", effects),
    removes: names("Removes", effects),
    resets: names("Resets", actions),
    gains: amounts("Gains"),
  };
  /** @type {(title: string, keys: Record<string, Shape>, start: Record<string, string>) => Shape} */
  const record = (title, keys, start) => ({ kind: "record", title, noun: "a detail", keys, start });
  const action = {
    ...hit,
    hits: text("Hits", "2"),
    cooldown: text("Cooldown, in seconds", "10"),
    cast: text("Cast, in seconds", "1"),
    time: text("Seconds until the next action", "1"),
    cost: amounts("Costs"),
    if: text("Only if", "true"),
    ...results,
  };
  const proc = {
    name: text("Name", "proc"),
    for: names("After hits of", actions),
    if: text("Only if", "crit"),
    chance: text("Chance", "25%"),
    lockout: text("Seconds between", "10"),
    cost: amounts("Costs"),
    ...hit,
    ...results,
    rider: tick("Is part of the hit"),
    repeats: tick("Repeats the hit"),
    optional: tick("May be declined"),
  };
  const effect = {
    duration: text("Lasts, in seconds", "10"),
    stacks: text("Most stacks", "3"),
    gives: stats("Gives", "effect"),
    every: text("Seconds between ticks", "1"),
    ...hit,
    separate: tick("Each stack has its own time"),
  };
  const resource = {
    max: text("Most", "100"),
    start: text("At the start", "0"),
    per_second: text("Regained each second", "1"),
    refill: text("Seconds between refills", "6"),
  };
  return {
    stats: stats("Stats", "build"),
    own_actions: { kind: "table", title: "Your own actions", noun: "action", of: record("", action, { roll: "d6" }) },
    own_effects: { kind: "table", title: "Your own buffs", noun: "buff", of: record("", effect, { duration: "10" }) },
    procs: { kind: "list", title: "Procs", noun: "proc", of: record("", proc, { if: "crit" }) },
    own_resources: {
      kind: "table",
      title: "Your own resources",
      noun: "resource",
      of: record("", resource, { max: "100" }),
    },
  };
}
