// What the evidence is set against: a game's skill or any model, and the question to put.

import { fold, h } from "../../dom.js";
import { editor } from "../../editor.js";
import { labelled, menu, radios, textField, titled } from "../../fields.js";
import { labelsOf } from "../../labels.js";
import { questionOf } from "../../link.js";
import { gameOfModel } from "../../plans/evidence.js";

/** @import {Desk} from "../../fields.js" */
/** @import {Question} from "../../link.js" */
/** @import {Game, Problem} from "../../types.js" */

/**
 * Returns the game that the model starts with.
 * @param {Question} q
 * @param {Game[]} games
 */
export function gameOf({ model }, games) {
  return games.find(({ id }) => id === gameOfModel(model));
}

/**
 * Returns the stats of the model's skill, chances first.
 * @param {string} model
 * @param {Game | undefined} game
 */
function statsOf(model, game) {
  const skill = game?.skills.find(({ name }) => name === model.split(":")[1]?.trim());
  const stats = (game?.stats ?? []).filter(
    ({ name, unit }) => unit !== "switch" && (!skill || skill.stats.includes(name)),
  );
  /** @param {Game["stats"][number]} stat */
  const rank = ({ unit, minor }) => 2 * Number(!minor) + Number(unit === "percent");
  return stats.toSorted((a, b) => rank(b) - rank(a));
}

/**
 * A choice of game sets the whole model, to its latest draft or else afresh, so that nothing is left of the last one.
 * @param {Desk} desk
 * @param {Game[]} games
 * @param {Game | undefined} chosen
 */
export function gameMenu(desk, games, chosen) {
  /** @type {[string, string][]} */
  const titles = games.map(({ id, title }) => [id, title]);
  const select = menu({ id: "game" }, [["", "none, or another"], ...titles], chosen?.id ?? "", (id) => {
    const game = games.find((game) => game.id === id);
    const skill = game?.skills.find(({ name }) => name === "crit") ?? game?.skills[0];
    const model = game ? `${id}:${skill?.name}` : "";
    const { view, evidence } = desk.question;
    // Neither first question needs the player's own stats.
    const stat = statsOf(model, game)[0]?.name;
    const first = !stat ? {} : evidence === "counts" ? { rule: stat } : estimating(stat);
    const { rule, stats, rival, estimate, vary, between, ...rest } =
      desk.recall({ view, evidence, model }) ?? questionOf({ model, ...first });
    desk.replace({
      model: rest.model,
      with: rest.with,
      rule,
      stats,
      rival,
      estimate,
      vary,
      between,
      pack: game?.pack ?? "",
    });
  });
  return labelled("Game", select);
}

/**
 * @param {Desk} desk
 * @param {Game | undefined} game
 * @returns {{element: HTMLElement, mark: (problem: Problem | undefined) => boolean}}
 */
export function modelCard(desk, game) {
  const q = desk.question;
  const labels = labelsOf("logs");
  const stats = statsOf(q.model, game);
  const placeholder = { log: "eq:crit, or nothing to count", counts: "chance(26%)" }[String(q.evidence)] ?? "d20";
  /** @type {(id: "model" | "rival", label: string, placeholder: string) => ReturnType<typeof editor>} */
  const box = (id, label, placeholder) =>
    editor({ id, label, language: "luck", placeholder, game: () => game }, q[id], (text) => desk.edit({ [id]: text }));
  const [model, rival] = [box("model", "Model", placeholder), box("rival", labels.vs, "another, to test as well")];
  const aim = q.estimate ? "value" : q.rule.trim() ? "rule" : "check";
  const ruleMenu = menu({ id: "rule" }, titled(stats), q.rule, (rule) => desk.edit({ rule }));
  const element = h(
    "div",
    { class: "card" },
    h("h2", {}, "What should it be?"),
    model.element,
    (q.evidence === "log" || q.evidence === "counts") && aims(desk, aim, stats[0]?.name),
    aim === "rule" && labelled(labels.rule, ruleMenu),
    aim === "value" &&
      h(
        "div",
        { class: "pair" },
        textField(desk, "vary", labels.for, { placeholder: "a name in the model" }),
        textField(desk, "between", "Between", { placeholder: "0..100%" }),
      ),
    fold(
      "Stats and effects",
      game !== undefined || (q.stats + q.with).trim() !== "",
      textField(desk, "stats", "Your stats, without the buffs", {
        placeholder: `${stats[0]?.name ?? "name"}=26%`,
      }),
      textField(desk, "with", labels.with, { placeholder: "name, name:rank" }),
    ),
    aim === "check" && fold(labels.vs, q.rival !== "", rival.element),
  );
  return { element, mark: (problem) => [model.mark(problem), rival.mark(problem)].includes(true) };
}

/**
 * @param {Desk} desk
 * @param {string} aim
 * @param {string | undefined} stat the game's main one
 */
function aims(desk, aim, stat) {
  /** @type {[string, string][]} */
  const options = [
    ["check", "Does it fit?"],
    ["rule", "Do the buffs add?"],
    ["value", "What is the rate?"],
  ];
  const offered = options.filter(([option]) => option !== "rule" || stat || aim === "rule");
  return radios({ name: "aim", label: "What to find out", look: "chips" }, offered, aim, (to) => {
    const { vary, between, model, stats } = desk.question;
    if (to === "rule") desk.reshape({ estimate: "", rule: stat ?? "" });
    else if (to === "check") desk.reshape({ estimate: "", rule: "", stats: stats || (stat ? `${stat}=` : "") });
    else desk.reshape({ ...estimating(vary || stat || "p", between), rule: "", model: model || "chance(p)" });
  });
}

/**
 * @param {string} vary
 * @param {string} [between]
 * @returns {Partial<Question>}
 */
function estimating(vary, between) {
  return { estimate: "yes", vary, between: between || "0..100%" };
}
