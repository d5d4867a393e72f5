// The form for a game's skill. All that it knows of the game comes from the game's pack.

import { capitalise, fold, h } from "../dom.js";
import { editor } from "../editor.js";
import { labelled, menu, radios } from "../fields.js";
import { questionOf } from "../link.js";
import { SHELVES } from "../questions.js";
import { buildSheet } from "./sheet.js";

/** @import {Desk, Form} from "../fields.js" */
/** @import {Game} from "../types.js" */

/**
 * @param {Desk} desk
 * @returns {Promise<Form>}
 */
export async function buildsForm(desk) {
  const games = await desk.games();
  const q = desk.question;
  /** @type {[Game["id"], string][]} */
  const titles = games.map(({ id, title }) => [id, title]);
  const chooser = radios({ name: "game", label: "Game", look: "chips" }, titles, q.game, (id) =>
    desk.reshape(startOf(id, games)),
  );
  const card = h("div", { class: "card" }, h("h1", {}, "Compare builds"), chooser);
  const game = games.find(({ id }) => id === q.game);
  if (!game) return { cards: [card] };

  const skill = game.skills.find(({ name }) => name === q.skill);
  /** @type {[string, string][]} */
  const skills = game.skills.map(({ name, title }) => [name, `${name}: ${title}`]);
  const select = menu({ id: "skill" }, skills, q.skill, (name) => desk.reshape({ skill: name, formula: "" }));
  const placeholder = `sum(3, ${q.skill})`;
  const formula = editor(
    { id: "formula", label: "Formula", language: "luck", placeholder, game: () => game },
    q.formula,
    (text) => desk.edit({ formula: text }),
  );
  const about = [game.patch && `${game.patch}.`, game.about, skill?.about].filter(Boolean).join(" ");
  card.append(
    labelled("Skill", select),
    fold("Use it in a formula", q.formula !== "", formula.element),
    fold("What is assumed", false, h("p", { class: "about" }, capitalise(about))),
  );
  const sheet = buildSheet(desk, game, skill);
  return {
    cards: [card, sheet.element],
    variables: sheet.variables,
    hear: ({ problem }) => [formula.mark(problem), sheet.mark(problem)].includes(true),
  };
}

/**
 * Returns the question with which a game opens: its first in the gallery, or else its first skill.
 * @param {string} id
 * @param {Game[]} games
 */
function startOf(id, games) {
  const known = SHELVES.flatMap(({ entries }) => entries).find(({ question }) => question.game === id);
  const skill = games.find((game) => game.id === id)?.skills[0]?.name ?? "";
  return questionOf(known?.question ?? { view: "builds", game: id, skill });
}
