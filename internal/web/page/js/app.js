// Holds the question, and ties its form, its link, its draft and its answer together.

import { Address } from "./address.js";
import { Answering } from "./answering.js";
import { askBar } from "./asks.js";
import { Catalogue } from "./catalogue.js";
import { byId, h, reasonOf, toast } from "./dom.js";
import { Drafts } from "./drafts.js";
import { isSource, questionFrom } from "./files.js";
import { decode, encode, LinkError, questionOf } from "./link.js";
import { moreOptions } from "./options.js";
import { isFight } from "./plans/call.js";
import { PASTED } from "./plans/evidence.js";
import { titleOf } from "./questions.js";
import { importFiles } from "./views/saved.js";
import { VIEWS } from "./views/views.js";
import { workBar } from "./work.js";

/** @import {Desk, Form} from "./fields.js" */
/** @import {Question} from "./link.js" */
/** @import {Engine} from "./types.js" */

/** @implements {Desk} */
export class App {
  question = questionOf({});
  #answering;
  #address = new Address((fragment) => this.open(fragment));
  #drafts = new Drafts();
  #catalogue = new Catalogue((query) => this.consult(query));
  /** @type {Form | undefined} */
  #form;
  #drawings = 0;
  /** What the boxes under More options were drawn for. */
  #optionsFor = "";
  /** Each leads back to the last question in its view. */
  #tabs = new Map(
    Object.values(VIEWS).map(({ title, start }) => {
      const href = encode(this.#drafts.latest({ view: start.view }) ?? start);
      return [start.view, h("a", { id: `view-${start.view}`, href }, title)];
    }),
  );

  /** @param {Engine} engine */
  constructor(engine) {
    this.#answering = new Answering(engine, this, () => this.#draw("answer"));
    byId("views").append(...this.#tabs.values());
  }

  /** @param {string} fragment of a link, or nothing for the latest work */
  open(fragment) {
    const notice = byId("bad-link");
    const before = this.question.view;
    notice.hidden = true;
    try {
      const typed = this.#drafts.at(this.#address.step);
      this.question = typed ?? (fragment.length > 1 ? decode(fragment) : this.#home());
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.question = questionOf({ view: "gallery" });
      notice.textContent = `This link cannot be opened: ${error.message}.`;
      notice.hidden = false;
    }
    // A bare address, or one that lags, would mean another question by the time that Back returns to it.
    if (fragment.length <= 1 || this.#address.step) this.#address.name(encode(this.question));
    this.#drafts.turnTo(this.question);
    const title = titleOf(this.question);
    this.#answering.clear(title, before === "gallery" && title !== "");
    if (this.question.view !== before) scrollTo(0, 0);
    this.#draw(byId("form").contains(document.activeElement) && before === "gallery" ? "answer" : "");
  }

  /** @type {Desk["edit"]} */
  edit(changes) {
    const [field, wasFight] = [document.activeElement, isFight(this.question)];
    this.#record(changes, field?.matches("textarea, [type=text], [type=range], .editor *") ? field.id : "");
    if (this.#form && isFight(this.question) !== wasFight) byId("asks").replaceChildren(...askBar(this, this.#form));
    this.#ask();
  }

  /** @type {Desk["hold"]} */
  hold(changes) {
    this.question = { ...this.question, ...changes };
    this.#answering.wait();
  }

  /** @type {Desk["reshape"]} */
  reshape(changes, focus = document.activeElement?.id ?? "") {
    this.#record(changes, "");
    this.#draw(focus);
  }

  /** @type {Desk["replace"]} */
  replace(changes, focus) {
    this.#drafts.turnTo();
    this.reshape(changes, focus);
  }

  /** @type {Desk["go"]} */
  go(question, focus = document.activeElement?.id ?? "") {
    this.question = questionOf(question);
    this.#drafts.turnTo(this.question);
    this.#address.record(encode(this.question), "");
    this.#answering.clear("", false);
    this.#draw(focus);
  }

  /** @type {Desk["recall"]} */
  recall(place) {
    return this.#drafts.latest(place);
  }

  /** @type {Desk["receive"]} */
  async receive(files) {
    const { question } = this;
    try {
      if (files.length === 0) return;
      if (files.every(isSource)) this.replace(await questionFrom(files, this));
      else if (files.some(isSource)) toast("Open builds and programs on their own, apart from other files.");
      else if (question.view === "saved") await importFiles(this, files);
      else {
        const isHere = question.view === "logs" && question.evidence !== "samples";
        const file = this.#answering.attachments.add(files).join("\n");
        this.replace({
          ...(isHere ? question : questionOf({ view: "logs" })),
          file,
          ...(file === PASTED && { data: "" }),
        });
      }
    } catch (error) {
      toast(reasonOf(error));
    }
  }

  /** @type {Desk["read"]} */
  async read(file) {
    const [name = ""] = this.#answering.attachments.add([file]);
    const { text = "", problem } = await this.consult({
      command: "",
      request: {},
      read: name,
      uploads: [{ name, size: 0 }],
    });
    if (problem) throw new Error(problem.message);
    return text;
  }

  /** @type {Desk["games"]} */
  games(pack = this.question.pack || (this.recall({ view: "games" })?.pack ?? "")) {
    return this.#catalogue.games(pack);
  }

  /** @type {Desk["consult"]} */
  consult(query) {
    return this.#answering.consult(query);
  }

  /** @type {Desk["halt"]} */
  halt() {
    this.#answering.stop();
  }

  /** Draws the charts again if their room has changed. */
  refit() {
    if (this.#answering.isMisfit) this.#ask();
  }

  #home() {
    return this.#drafts.latest() ?? questionOf(VIEWS.dice.start);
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
    byId("title").replaceChildren();
    // To look at an example in another way is not to work on it.
    if (!this.#drafts.hasBegun && Object.keys(changes).every((name) => name === "ask" || name === "chart")) return;
    byId("unkept").hidden = this.#drafts.keep(this.question, this.#address.step);
    document.getElementById("resume")?.remove();
  }

  /** @param {string} focus the id of the control that is to have the keyboard */
  async #draw(focus) {
    const { question } = this;
    const [view, drawing] = [VIEWS[question.view], ++this.#drawings];
    for (const [name, tab] of this.#tabs) tab.ariaCurrent = name === question.view ? "page" : null;
    this.#tabs.get(question.view)?.setAttribute("href", encode(question));
    document.title = `${view.title} · luck, exact odds for games`;
    if (document.body.dataset.view !== question.view) {
      byId("form").replaceChildren();
      byId("asks").replaceChildren();
    }
    document.body.dataset.view = question.view;
    byId("work").replaceChildren(...(view.blank ? workBar(this, view.blank, !this.#drafts.hasBegun) : []));
    this.#form = undefined;
    this.#answering.wait();
    // What is typed into a form that is on its way out would go to the wrong question.
    for (const id of ["form", "asks"]) byId(id).inert = true;
    // A visitor comes for the answer, and the form for a game waits until every game has been read.
    if (drawing === 1 && ["builds", "fight", "logs"].includes(question.view)) this.#answering.ask({ cards: [] });
    try {
      const form = await view.form(this);
      if (drawing !== this.#drawings) return; // the user has moved on meanwhile
      this.#form = form;
      const options = h("div", { id: "options", class: "card quiet" });
      byId("form").replaceChildren(...form.cards, options);
      byId("asks").replaceChildren(...(form.variables ? askBar(this, form) : []));
    } catch (error) {
      if (drawing === this.#drawings) this.#answering.failed(error);
      return;
    }
    for (const id of ["form", "asks"]) byId(id).inert = false;
    this.#optionsFor = "";
    this.#ask();
    if (focus) document.getElementById(focus)?.focus({ preventScroll: focus === "answer" });
  }

  #ask() {
    if (!this.#form) return;
    const { command } = this.#answering.ask(this.#form);
    const drawnFor = `${command} ${this.question.ask} ${isFight(this.question)}`;
    if (drawnFor === this.#optionsFor) return;
    this.#optionsFor = drawnFor;
    const card = byId("options");
    const wasOpen = card.querySelector("details")?.open ?? false;
    card.replaceChildren();
    card.append(...[command && moreOptions(this, command, wasOpen)].filter((fold) => fold instanceof Node));
  }
}
