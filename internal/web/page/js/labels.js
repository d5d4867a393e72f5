// What the page calls each option and command of the command table. These go with each query, so that a message can name a box.

/** @import {Question} from "./link.js" */
/** @import {Command, Option} from "./types.js" */

/** @type {Record<Option, string>} */
const LABELS = {
  after: "From the time",
  all: "Count everybody's hits",
  before: "Before the time",
  buff: "Buffs to follow",
  by: "Tell apart by",
  check: "Games",
  choose: "Effects to add to A",
  class: "Class",
  column: "Column of results",
  copies: "Drops wanted",
  counts: "Counts",
  dialect: "Read dice as",
  digits: "Digits",
  equals: "To reach",
  exact: "Exact fractions, even where they are slow",
  exhaustive: "Try everything, however long it takes",
  fight: "Seconds of the fight",
  files: "Files",
  for: "Vary",
  from: "Choose among",
  gaps: "A win is a row with",
  got: "Drops received",
  highest: "Look for the highest",
  kind: "Kind",
  label: "Names for the rolls",
  length: "Length of the fight",
  life: "Target's life",
  log: "Combat log",
  lowest: "Look for the lowest",
  me: "Your character",
  mean: "Only the average, which can be far quicker",
  n: "How many",
  on: "What a point adds",
  pack: "Your own game",
  params: "Stats",
  play: "Find the best play",
  policy: "Every line of the best play",
  power: "Chance to notice",
  program: "Program",
  rate: "Hits a second",
  rolls: "Dice rolls",
  round_tries: "Export",
  rule: "Stat that the buffs raise",
  saw: "Counts",
  seed: "Seed",
  shared_pity: "Pity carries over between banners",
  simulate: "Simulate runs",
  since: "Tries that have failed already",
  skip_first: "The history starts mid-streak",
  spell: "Spell",
  spend: "Points to spend",
  step: "Steps to weigh",
  subjects: "Rolls",
  summary: "Summary",
  tally: "Column of counts",
  top: "Choices to list",
  tries: "Tries",
  two_runs: "Both rates have to be measured",
  use: "Buffs to time",
  view: "Chart the chance of",
  vs: "+ Add a build",
  where: "Only rows with",
  with: "Effects",
  within: "Or measure it to within",
};

/** @type {Partial<Record<Question["view"], Partial<Record<Option, string>>>>} */
const IN_VIEW = {
  dice: { vs: "+ Compare with another" },
  fight: { vs: "+ Compare", choose: "Effects to add" },
  drops: { vs: "Compare with the chance" },
  logs: { with: "Effects that were always on", for: "Unknown value", vs: "Rival model" },
};

/**
 * @param {Question["view"]} view
 * @returns {Record<Option, string>}
 */
export function labelsOf(view) {
  return { ...LABELS, ...IN_VIEW[view] };
}

/** @type {Record<Command, string>} */
export const PLACES = {
  odds: "Odds",
  fight: "Fight",
  table: "Sweep",
  roll: "Roll it",
  explain: "Explain",
  solve: "Break-even",
  weights: "Stat worth",
  kill: "Hits to kill",
  drop: "Drops",
  best: "Best effects",
  plan: "Plan buffs",
  log: "Combat log",
  check: "Logs",
  fit: "Logs",
  samples: "How many hits?",
  games: "Games",
};
