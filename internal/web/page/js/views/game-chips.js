// The choice of a game.

import { h } from "../dom.js";
import { radios } from "../fields.js";
import { encode } from "../link.js";

/** @import {Game} from "../types.js" */

/**
 * @param {Game[]} games
 * @param {string} chosen an id
 * @param {(game: Game) => void} choose
 */
export function gameChips(games, chosen, choose) {
  /** @type {[string, string][]} */
  const titles = games.map(({ id, title }) => [id, title]);
  const chips = radios({ name: "game", label: "Game", look: "chips" }, titles, chosen, (id) => {
    const game = games.find((game) => game.id === id);
    if (game) choose(game);
  });
  const pack = games.at(-1)?.pack ?? "";
  const own = h("a", { id: "own-game", href: encode({ view: "games", pack }) }, pack ? "Edit your game" : "Your own…");
  return h("div", { class: "games" }, chips, own);
}
