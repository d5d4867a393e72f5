// The choice of a game.

import { button, h } from "../dom.js";
import { radios } from "../fields.js";
import { encode } from "../link.js";

/** @import {Desk} from "../fields.js" */
/** @import {Game} from "../types.js" */

/**
 * @param {Desk} desk
 * @param {Game[]} games
 * @param {string} chosen an id
 * @param {(game: Game) => void} choose
 */
export function gameChips(desk, games, chosen, choose) {
  /** @type {[string, string][]} */
  const titles = games.map(({ id, title }) => [id, title]);
  const chips = radios({ name: "game", label: "Game", look: "chips" }, titles, chosen, (id) => {
    const game = games.find((game) => game.id === id);
    if (game) choose(game);
  });
  const pack = games.at(-1)?.pack ?? "";
  const own = h("a", { id: "own-game", href: encode({ view: "games", pack }) }, pack ? "Edit your game" : "Your own…");
  // A question has a copy of its game, so that its link is whole.
  const latest = desk.recall({ view: "games" })?.pack ?? "";
  const [ours, theirs] = [desk.question.pack, latest].map((text) => /^id\s*:\s*(\S+)/m.exec(text)?.[1]);
  const update = button({ id: "update-game", class: "add" }, "Use that", () =>
    desk.replace({ pack: latest }, "answer"),
  );
  const isOld = ours !== undefined && ours === theirs && desk.question.pack !== latest;
  const notice =
    isOld &&
    h("p", { class: "about" }, "This question has another version of your game than the one you last wrote. ", update);
  return h("div", { class: "games" }, chips, own, notice);
}
