// Holds the question, and ties its form, its link and its answer together.

import { Address } from "./address.js";
import { Asker } from "./asker.js";
import { askBar } from "./asks.js";
import { byId, h } from "./dom.js";
import { radios } from "./fields.js";
import { labelsOf } from "./labels.js";
import { decode, encode, LinkError, questionOf } from "./link.js";
import { Panel } from "./panel.js";
import { planOf } from "./request.js";
import { shareButtons } from "./share.js";
import { VIEWS } from "./views/views.js";

/** @import {Desk, Form} from "./fields.js" */
/** @import {Question} from "./link.js" */
/** @import {Engine, Game, Reply} from "./types.js" */

/** @type {[Question["chart"], string][]} */
const CHARTS = [
  ["exactly", "Exactly"],
  ["at-least", "At least"],
  ["at-most", "At most"],
];

/** @implements {Desk} */
export class App {
  question = questionOf({});
  #engine;
  #asker;
  #panel = new Panel();
  #address = new Address((fragment) => this.open(fragment));
  /** @type {Form | undefined} */
  #form;
  /** @type {File | undefined} */
  #file;
  /** @type {Promise<Game[]> | undefined} */
  #games;
  #pixels = 0;
  #charts = radios({ name: "chart", label: "Chart the chance of", look: "segments" }, CHARTS, "", (chart) =>
    this.edit({ chart }),
  );
  /** Each leads back to the last question in its view. */
  #tabs = new Map(
    Object.entries(VIEWS).map(([view, { title, start }]) => [
      view,
      h("a", { id: `view-${view}`, href: encode(start) }, title),
    ]),
  );

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#asker = new Asker(engine, {
      reply: (reply, latest) => this.#show(reply, latest),
      failure: (error) => this.#panel.stopped(reasonOf(error), () => this.#ask()),
      progress: (doing, done) => this.#panel.progress(doing, done),
    });
    byId("views").append(...this.#tabs.values());
    byId("tools").append(
      this.#charts,
      ...shareButtons({ fragment: () => encode(this.question), text: (format) => this.#text(format) }),
    );
  }

  /** @param {string} fragment of a link, or nothing for the first page */
  open(fragment) {
    const notice = byId("bad-link");
    const before = this.question.view;
    notice.hidden = true;
    try {
      this.question = fragment.length > 1 ? decode(fragment) : questionOf(VIEWS.dice.start);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.question = questionOf({ view: "gallery" });
      notice.textContent = `This link cannot be opened: ${error.message}.`;
      notice.hidden = false;
    }
    this.#asker.cancel();
    this.#panel.clear();
    if (this.question.view !== before) scrollTo(0, 0);
    this.#draw("");
  }

  /** @type {Desk["edit"]} */
  edit(changes) {
    const field = document.activeElement;
    this.#record(changes, field?.matches("textarea, [type=text], [type=range]") ? field.id : "");
    this.#ask();
  }

  /** @type {Desk["reshape"]} */
  reshape(changes, focus = document.activeElement?.id ?? "") {
    this.#record(changes, "");
    this.#draw(focus);
  }

  /** @type {Desk["attach"]} */
  attach(file) {
    const { view } = this.question;
    if (view !== "logs") this.question = questionOf({ view: "logs" });
    this.#file = file;
    this.reshape({ file: file.name, data: "" });
  }

  /** @type {Desk["games"]} */
  games() {
    /** @type {import("./types.js").Call} */
    const call = { progress: (doing, done) => this.#panel.progress(doing, done) };
    this.#games ??= this.#engine({ command: "games", request: {}, format: "json" }, call).then(
      (reply) => JSON.parse(reply.text ?? "").games,
      (error) => {
        this.#games = undefined;
        throw error;
      },
    );
    return this.#games;
  }

  stop() {
    if (!this.#panel.isWorking) return;
    this.#asker.cancel();
    this.#panel.stopped("Stopped.", () => this.#ask());
  }

  /** Draws the charts again if their room has changed. */
  refit() {
    const hasChart = byId("parts").querySelector("svg") && byId("answer").dataset.state === "answered";
    if (hasChart && Math.abs(this.#panel.pixels - this.#pixels) > 20) this.#ask();
  }

  /**
   * @param {Partial<Question>} changes
   * @param {string} field
   */
  #record(changes, field) {
    this.question = { ...this.question, ...changes };
    const fragment = encode(this.question);
    this.#address.record(fragment, field);
    this.#tabs.get(this.question.view)?.setAttribute("href", fragment);
  }

  /** @param {string} focus the id of the control that is to have the keyboard */
  async #draw(focus) {
    const { question } = this;
    const view = VIEWS[question.view];
    for (const [name, tab] of this.#tabs) tab.ariaCurrent = name === question.view ? "page" : null;
    this.#tabs.get(question.view)?.setAttribute("href", encode(question));
    document.title = `${view.title} · luck, exact odds for games`;
    if (document.body.dataset.view !== question.view) {
      byId("form").replaceChildren();
      byId("asks").replaceChildren();
    }
    document.body.dataset.view = question.view;
    this.#panel.working();
    try {
      const form = await view.form(this);
      if (question !== this.question) return; // the user has moved on meanwhile
      this.#form = form;
      byId("form").replaceChildren(...form.cards);
      byId("asks").replaceChildren(...(form.variables ? askBar(this, form.variables) : []));
    } catch (error) {
      if (question === this.question) this.#panel.stopped(reasonOf(error), () => this.#draw(focus));
      return;
    }
    if (focus) document.getElementById(focus)?.focus();
    this.#ask();
  }

  #plan() {
    const file = this.#file?.name === this.question.file ? this.#file : undefined;
    const { query, hint = "" } = planOf(this.question, file !== undefined);
    const labels = labelsOf(this.question.view);
    return { query: query && { ...query, labels }, hint, file: query?.upload ? file : undefined };
  }

  #ask() {
    const { query, file } = this.#plan();
    if (!query) {
      this.#asker.cancel();
      this.#show({ inputs: [] }, true);
      return;
    }
    this.#panel.working();
    this.#pixels = this.#panel.pixels;
    this.#asker.ask({ ...query, pixels: this.#pixels }, file);
  }

  /**
   * @param {Reply} reply
   * @param {boolean} latest
   */
  #show(reply, latest) {
    if (!latest && !reply.parts) return; // its mistake may be mended already
    const marked = this.#form?.hear?.(reply) ?? false;
    if (reply.problem) this.#panel.problem(reply.problem, marked);
    else if (reply.parts) this.#panel.answer(reply);
    else this.#panel.hint(this.#plan().hint);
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
    const { query, file } = this.#plan();
    const reply = query && (await this.#engine({ ...query, format }, { file }));
    if (reply?.text === undefined) throw new Error(reply?.problem?.message ?? "There is no answer yet.");
    return reply.text;
  }
}

/** @param {unknown} error */
function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
