// Keeps all that is typed. Edits go to one draft until the user turns to another question, and then a new one begins.

import { encode } from "./link.js";
import { gameOfModel } from "./plans/evidence.js";
import { gameIn } from "./plans/fight.js";
import { newId, questionIn, store, stored } from "./storage.js";

/** @import {Question} from "./link.js" */

/** How many drafts are kept besides the latest in each place. */
export const EARLIER = 100;

/**
 * Returns where on the page a question belongs, from the view down. A part of a question gives the start of that.
 * @param {Partial<Question>} q
 */
function placeOf({ view = "dice", game, skill, evidence, model, yaml }) {
  /** @type {Partial<Record<Question["view"], (string | undefined)[]>>} */
  const within = {
    builds: [game, skill],
    logs: [evidence, model === undefined ? "" : gameOfModel(model) || "-"],
    fight: [yaml?.[0] && gameIn(yaml[0])],
  };
  return [view, ...(within[view] ?? [])].flatMap((part) => (part ? `${part}/` : [])).join("");
}

export class Drafts {
  /** The name of the draft that edits go to, if one has begun. */
  #current = "";
  /**
   * The drafts that this tab has written. It carries on no other, since another tab may be at work on that.
   * @type {Set<string>}
   */
  #own = new Set();

  get hasBegun() {
    return this.#current !== "";
  }

  /**
   * Ends the present draft. If the next question is a draft already, it becomes the latest, and edits carry it on.
   * @param {Question} [next]
   */
  turnTo(next) {
    const link = next && encode(next);
    const [name = "", draft] = this.#all().find(([, draft]) => draft.link === link) ?? [];
    this.#current = this.#own.has(name) ? name : "";
    if (draft) store("draft", name, { ...draft, time: Date.now() });
  }

  /**
   * Reports whether the browser has kept the question.
   * @param {Question} question
   * @param {string} step of the browser's history
   */
  keep(question, step) {
    if (!this.#current) {
      this.#current = newId();
      this.#own.add(this.#current);
      for (const name of superseded().slice(EARLIER)) store("draft", name);
    }
    const draft = { link: encode(question), time: Date.now(), place: placeOf(question), step };
    return store("draft", this.#current, draft);
  }

  /** @param {Partial<Question>} [place] anywhere, if absent */
  latest(place) {
    const start = place ? placeOf(place) : "";
    return questionIn(this.#all().find(([, draft]) => draft.place?.startsWith(start))?.[1]);
  }

  /**
   * Returns what was last typed at a step of the history. Its address may lag behind that, or be unable to hold it.
   * @param {string} step
   */
  at(step) {
    const [name, draft] = stored("draft").find(([, draft]) => step && draft.step === step) ?? [];
    if (name) this.#own.add(name); // this tab wrote it, before a reload
    return questionIn(draft);
  }

  /** Returns this tab's drafts and then the others, each the latest first. */
  #all() {
    return stored("draft").sort(([a], [b]) => Number(this.#own.has(b)) - Number(this.#own.has(a)));
  }
}

/** Returns the names of the drafts that are not the latest in their places, the latest first. */
function superseded() {
  const drafts = stored("draft");
  return drafts.filter(([, { place }], i) => drafts.findIndex(([, d]) => d.place === place) < i).map(([name]) => name);
}
