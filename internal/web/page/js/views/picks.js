// A list of the effects that are on, each with its rank.

import { effectName, givenBy } from "../build.js";
import { h, remover } from "../dom.js";
import { adder, menu, titled } from "../fields.js";

/** @import {Effect} from "../types.js" */

/**
 * @param {string} id
 * @param {string[]} picks each a name or name:rank
 * @param {Effect[]} effects those that there are
 * @param {(picks: string[], focus: string) => void} change is to draw the list afresh
 */
export function pickList(id, picks, effects, change) {
  const rows = picks.map((pick, i) => {
    const effect = effects.find(({ name }) => name === effectName(pick));
    const title = effect?.title ?? pick;
    /** @type {[string, string][]} */
    const ranks = (effect?.ranks ?? []).map((rank) => [String(rank), `rank ${rank}`]);
    const rank = pick.split(":")[1]?.trim() ?? ranks.at(-1)?.[0] ?? "";
    const attributes = { id: `${id}-${i}-rank`, "aria-label": `Rank of ${title}` };
    return h(
      "div",
      { class: "pick" },
      h("div", { class: "name" }, title, effect && h("small", {}, givenBy(effect, pick))),
      ranks.length > 0 &&
        menu(attributes, ranks, rank, (to) => change(picks.with(i, `${effectName(pick)}:${to}`), attributes.id)),
      remover(`${id}-${i}-remove`, title, () => change(picks.toSpliced(i, 1), `${id}-add`)),
    );
  });
  const others = effects.filter(
    ({ name, copies }) => picks.filter((pick) => effectName(pick) === name).length < copies,
  );
  const add = adder(`${id}-add`, "an effect", titled(others), (name) => change([...picks, name], `${id}-add`));
  return h("div", { class: "entries" }, rows, add);
}
