// The labels of the boxes that set a command's options. They go with each query, so that a message can name a box.

/** @import {Option} from "./types.js" */

/** @satisfies {Partial<Record<Option, string>>} */
export const LABELS = {
  dialect: "Read dice as",
  exact: "Exact fractions, even where they are slow",
  simulate: "Simulate runs",
  seed: "Seed",
  for: "Vary",
  equals: "To reach",
  life: "Target's life",
  rate: "Hits a second",
  choose: "Effects to add to A",
  tries: "Tries",
  copies: "Drops wanted",
  since: "Tries that have failed already",
  with: "Effects that were always on",
  rule: "Find how effects stack on the stat",
  kind: "Kind",
  by: "Tell apart by",
  spell: "Spell",
  me: "Your character",
  all: "Count everybody's hits",
};

/**
 * Returns the labels of the boxes that a view has.
 * @param {string} view
 * @returns {Partial<Record<Option, string>>}
 */
export function labelsOf(view) {
  const { dialect, exact, simulate, seed, for: vary, with: effects, ...rest } = LABELS;
  if (view === "logs") return { ...rest, with: effects, saw: "What did you see?" };
  if (view === "builds") return { ...rest, for: vary, vs: "+ Add a build" };
  return view === "dice" ? { ...rest, for: vary, dialect, exact, simulate, seed } : rest;
}
