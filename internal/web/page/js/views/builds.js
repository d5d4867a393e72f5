// The form for a game's skill. All that it knows of the game comes from the game's pack.

import { effectName, parseBuild } from "../build.js";
import { capitalise, fold, h } from "../dom.js";
import { editor } from "../editor.js";
import { labelled, menu } from "../fields.js";
import { SHELVES } from "../questions.js";
import { gameChips } from "./game-chips.js";
import { buildSheet } from "./sheet.js";

/** @import {Desk, Form} from "../fields.js" */
/** @import {Question} from "../link.js" */
/** @import {Game} from "../types.js" */

/**
 * @param {Desk} desk
 * @returns {Promise<Form>}
 */
export async function buildsForm(desk) {
  const games = await desk.games();
  const q = desk.question;
  const chooser = gameChips(desk, games, q.game, (game) => desk.go(buildsOf(desk, game)));
  const card = h("div", { class: "card" }, h("h1", {}, "Compare builds"), chooser);
  // A link to a built-in game means that one, even to somebody whose own game has the same id.
  const game = (q.pack ? games : await desk.games("")).find(({ id }) => id === q.game);
  if (!game) return { cards: [card] };

  const skill = game.skills.find(({ name }) => name === q.skill);
  /** @type {[string, string][]} */
  const skills = game.skills.map(({ name, title }) => [name, `${name}: ${title}`]);
  // A skill that has had no work yet starts from the builds in hand.
  const select = menu({ id: "skill" }, skills, q.skill, (name) => {
    const { view, pack, build } = desk.question;
    const place = { view, game: game.id, skill: name };
    desk.go({ ...(desk.recall(place) ?? { ...place, build }), pack });
  });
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
    game: () => game,
    candidates() {
      const on = parseBuild(desk.question.build[0] ?? "").effects.map(effectName);
      return game.effects.filter(({ name }) => skill?.effects.includes(name) && !on.includes(name));
    },
    boxOf(name) {
      const box = document.getElementById(`stat-0-${name}`);
      box?.closest("details")?.setAttribute("open", "");
      box?.closest(".row")?.removeAttribute("hidden");
      return box;
    },
    hear: ({ problem }) => formula.mark(problem),
  };
}

/**
 * Returns the question with which a game opens: the latest draft, or its first in the gallery, or else its first skill.
 * @param {Desk} desk
 * @param {Game} game
 * @returns {Partial<Question>}
 */
export function buildsOf(desk, { id, skills, pack = "" }) {
  const place = { view: /** @type {const} */ ("builds"), game: id };
  const known = SHELVES.flatMap(({ entries }) => entries).find(({ question }) => !pack && question.game === id);
  return { ...(desk.recall(place) ?? known?.question ?? { ...place, skill: skills[0]?.name ?? "" }), pack };
}
