// The page's views, in the order of its tabs.

import { gameIn } from "../plans/fight.js";
import { FIRST } from "../questions.js";
import { buildsForm } from "./builds.js";
import { diceForm } from "./dice.js";
import { dropsForm } from "./drops.js";
import { fightForm } from "./fight/fight.js";
import { gallery } from "./gallery.js";
import { gamesForm } from "./games.js";
import { logsForm } from "./logs/logs.js";
import { saved } from "./saved.js";

/** @import {Desk, Form} from "../fields.js" */
/** @import {Question} from "../link.js" */

/**
 * @typedef {object} View
 * @property {string} title
 * @property {Partial<Question>} start
 * @property {(desk: Desk) => Form | Promise<Form>} form
 * @property {(question: Question) => Partial<Question>} [blank] the question with nothing filled in; absent if nothing can be
 */

/** @type {Record<Question["view"], View>} */
export const VIEWS = {
  dice: { title: "Dice", start: FIRST.dice, form: diceForm, blank: () => ({}) },
  builds: {
    title: "Builds",
    start: FIRST.builds,
    form: buildsForm,
    blank: ({ view, game, skill, pack }) => ({ view, game, skill, pack }),
  },
  fight: {
    title: "Fight",
    start: FIRST.fight,
    form: fightForm,
    blank: ({ view, yaml, pack }) => ({ view, pack, yaml: [`game: ${gameIn(yaml[0] ?? "")}\nrotation:\n`] }),
  },
  drops: { title: "Drops", start: FIRST.drops, form: dropsForm, blank: ({ view }) => ({ view }) },
  logs: { title: "Logs", start: { view: "logs" }, form: logsForm, blank: ({ view, evidence }) => ({ view, evidence }) },
  games: { title: "Games", start: { view: "games", game: "poe" }, form: gamesForm, blank: ({ view }) => ({ view }) },
  gallery: { title: "Gallery", start: { view: "gallery" }, form: gallery },
  saved: { title: "Saved", start: { view: "saved" }, form: saved },
};
