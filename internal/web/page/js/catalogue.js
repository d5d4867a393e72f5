// The games that forms are made from, as the engine describes them.

import { PACK } from "./plans/call.js";

/** @import {Game, Query, Reply} from "./types.js" */

export class Catalogue {
  /** @type {Game[] | undefined} */
  #builtIn;
  /** @type {{pack: string, games: Game[]}} */
  #own = { pack: "", games: [] };
  #consult;

  /** @param {(query: Query) => Promise<Reply>} consult */
  constructor(consult) {
    this.#consult = consult;
  }

  /**
   * Returns the built-in games and, last, that of a pack which can be read.
   * @param {string} pack
   */
  async games(pack) {
    this.#builtIn ??= await this.#describe({});
    if (!pack.trim()) return this.#builtIn;
    if (pack !== this.#own.pack)
      this.#own = { pack, games: await this.#describe({ subjects: [PACK], files: { [PACK]: pack } }) };
    const own = this.#own.games.map((game) => ({ ...game, pack }));
    return [...this.#builtIn.filter(({ id }) => id !== own[0]?.id), ...own];
  }

  /**
   * @param {import("./types.js").Requests["games"]} request
   * @returns {Promise<Game[]>}
   */
  async #describe(request) {
    const { text } = await this.#consult({ command: "games", request, format: "json" });
    return text ? JSON.parse(text).games : [];
  }
}
