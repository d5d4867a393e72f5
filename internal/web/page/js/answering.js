// Gets the answer to the question as it stands, and puts it on the panel.

import { Asker } from "./asker.js";
import { byId, reasonOf } from "./dom.js";
import { radios } from "./fields.js";
import { Attachments, ChangedError } from "./files.js";
import { labelsOf, PLACES } from "./labels.js";
import { encode } from "./link.js";
import { Panel } from "./panel.js";
import { planOf } from "./plans/plan.js";
import { askToFill, emptyBoxes, placed, remedies, unmarkBoxes } from "./problems.js";
import { shareButtons } from "./share.js";

/** @import {Desk, Form} from "./fields.js" */
/** @import {Question} from "./link.js" */
/** @import {Plan} from "./plans/call.js" */
/** @import {Engine, Query, Reply} from "./types.js" */

/** @type {[Question["chart"], string][]} */
const CHARTS = [
  ["exactly", "Exactly"],
  ["at-least", "At least"],
  ["at-most", "At most"],
];

export class Answering {
  attachments = new Attachments();
  #engine;
  #desk;
  #again;
  #panel = new Panel();
  #asker = new Asker((query, signal) => this.#send(query, signal));
  /** Stops what forms have asked on the side. */
  #aside = new AbortController();
  #pixels = 0;
  #charts = radios({ name: "chart", label: "Chart the chance of", look: "segments" }, CHARTS, "", (chart) =>
    this.#desk.edit({ chart }),
  );

  /**
   * @param {Engine} engine
   * @param {Desk} desk
   * @param {() => void} again takes up work that has stopped
   */
  constructor(engine, desk, again) {
    this.#engine = engine;
    this.#desk = desk;
    this.#again = again;
    const source = {
      fragment: () => encode(desk.question),
      text: (/** @type {string} */ format) => this.#text(format),
    };
    byId("tools").append(this.#charts, ...shareButtons(source));
  }

  /** Whether the charts were drawn for another width. */
  get isMisfit() {
    return this.#panel.hasChart && Math.abs(this.#panel.pixels - this.#pixels) > 20;
  }

  /**
   * Makes way for another question.
   * @param {string} title
   * @param {boolean} reveal whether to bring its answer into view
   */
  clear(title, reveal) {
    this.#panel.clear(title, reveal);
  }

  /** Drops the work in hand, since another question is coming. */
  wait() {
    this.#asker.cancel();
    this.#panel.working();
  }

  stop() {
    if (!this.#panel.isWorking) return;
    this.#asker.cancel();
    this.#aside.abort(new Error("Stopped."));
    this.#aside = new AbortController();
    this.#panel.stopped("Stopped.", "Try again", this.#again);
  }

  /** @param {unknown} error */
  failed(error) {
    if (error instanceof ChangedError)
      this.#panel.stopped(error.message, "Choose it again", () => byId("file").click());
    else this.#panel.stopped(reasonOf(error), "Try again", this.#again);
  }

  /** @param {Query} query */
  consult(query) {
    // An outline takes no time, and the forms are of no use without it.
    return this.#send(query, query.outline ? new AbortController().signal : this.#aside.signal);
  }

  /**
   * @param {Form} form
   * @returns {Plan}
   */
  ask(form) {
    const plan = planOf(this.#desk.question, this.attachments.has);
    if (form.cards.length === 0) plan.extras = []; // they would hold up the form that is still to come
    const { query, extras = [] } = plan;
    if (!query) {
      this.#asker.cancel();
      this.#show({ inputs: [] }, true, form, plan);
      return plan;
    }
    this.#panel.working();
    this.#pixels = this.#panel.pixels;
    this.#asker.ask({
      queries: [query, ...extras.map(({ query }) => query)].map((query) => ({ ...query, pixels: this.#pixels })),
      failure: (error) => this.failed(error),
      reply: (reply, index, latest) => {
        if (index === 0) this.#show(reply, latest, form, plan);
        else if (latest) this.#panel.extra(index - 1, reply, extras);
      },
    });
    return plan;
  }

  /**
   * @param {Query} query
   * @param {AbortSignal} signal
   */
  #send(query, signal) {
    const labels = labelsOf(this.#desk.question.view);
    /** @type {(doing: string, done: number) => void} */
    const progress = (doing, done) => this.#panel.progress(doing, done);
    return this.attachments.send(this.#engine, { ...query, labels, places: PLACES }, { signal, progress });
  }

  /**
   * @param {Reply} reply
   * @param {boolean} latest
   * @param {Form} form
   * @param {Plan} plan
   */
  #show(reply, latest, form, plan) {
    if (!latest && !reply.parts) return; // its mistake may be mended already
    const empty = emptyBoxes(reply, form);
    const marked = form.hear?.(empty.length > 0 ? { inputs: reply.inputs ?? null } : reply) ?? false;
    unmarkBoxes();
    const { problem } = reply;
    if (empty.length > 0) this.#panel.hint(askToFill(empty, form));
    else if (problem) this.#panel.problem(marked ? problem : placed(problem), marked, remedies(problem, this.#desk));
    else if (reply.parts) this.#panel.answer(reply, plan, latest ? (form.actions?.(reply) ?? []) : []);
    else this.#panel.hint(plan.hint ?? "");
    if (!latest) this.#panel.working();
    else if (!reply.problem) this.#offerCharts(reply.view);
  }

  /** @param {string | undefined} view */
  #offerCharts(view) {
    this.#charts.classList.toggle("offered", view !== undefined);
    for (const input of this.#charts.querySelectorAll("input")) input.checked = input.id === `chart-${view}`;
  }

  /** @param {string} format */
  async #text(format) {
    const { query } = planOf(this.#desk.question, this.attachments.has, format);
    const reply = query && (await this.consult({ ...query, format }));
    if (reply?.text === undefined) throw new Error(reply?.problem?.message ?? "There is no answer yet.");
    return reply.text;
  }
}
