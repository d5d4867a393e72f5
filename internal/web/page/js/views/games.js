// What each game has, and the place to write one of one's own.

import { button, h, reasonOf, toast } from "../dom.js";
import { editor } from "../editor.js";
import { radios } from "../fields.js";
import { EXAMPLES } from "../generated/examples.js";
import { PACK } from "../plans/call.js";
import { save } from "../share.js";
import { buildsOf } from "./builds.js";
import { fightOf } from "./fight/fight.js";

/** @import {Desk, Form} from "../fields.js" */

/**
 * @param {Desk} desk
 * @returns {Promise<Form>}
 */
export async function gamesForm(desk) {
  const games = await desk.games("");
  const { view, game, pack } = desk.question;
  /** @type {[string, string][]} */
  const titles = games.map(({ id, title }) => [id, title]);
  const chips = radios({ name: "game", label: "Game", look: "chips" }, [...titles, ["", "Your own"]], game, (id) =>
    desk.go({ view, game: id, pack: id ? "" : (desk.recall({ view })?.pack ?? "") }),
  );
  const card = h("div", { class: "card" }, h("h1", {}, "Skills, stats, effects and rules"), chips);
  if (game) return { cards: [card] };

  const box = editor(
    { id: "pack", label: "Your game", language: "yaml", file: PACK, placeholder: "format: 1\nid: my-game" },
    pack,
    (text) => desk.edit({ pack: text }),
  );
  /** @param {typeof buildsOf} start */
  const use = async (start) => {
    const own = (await desk.games(desk.question.pack)).at(-1);
    if (own?.pack) desk.go(start(desk, own), "answer");
    else toast("The game cannot be used until it reads without a mistake.");
  };
  /** @type {(id: string, text: string, start: typeof buildsOf) => HTMLElement} */
  const user = (id, text, start) => button({ id }, text, () => use(start).catch((error) => toast(reasonOf(error))));
  card.append(
    h("p", { class: "about" }, "A game is a text file: its stats, the formulas of its skills, and its effects."),
    h(
      "div",
      { class: "actions" },
      user("use-in-builds", "Use it in Builds", buildsOf),
      user("use-in-fight", "Use it in Fight", fightOf),
      button({ id: "save-pack" }, "Download", () => save(new Blob([desk.question.pack]), PACK)),
      !pack &&
        button({ id: "example-pack" }, "Start from an example", () =>
          desk.replace({ pack: EXAMPLES["genshin.yaml"] }, "pack"),
        ),
    ),
    box.element,
  );
  return { cards: [card], hear: ({ problem }) => box.mark(problem) };
}
