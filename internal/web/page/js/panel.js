// The answer's side of the page: the answer itself, or why there is none yet.
// Its data-state is working, answered, problem, waiting (for more input) or stopped. An answer is aria-busy until its extras are in.

import { button, byId, capitalise, h } from "./dom.js";
import { fitTables, headline, layOut, layOutExtra } from "./parts.js";

/** @import {Extra, Plan} from "./plans/call.js" */
/** @import {Problem, Reply} from "./types.js" */

/** Work that ends within this many milliseconds shows no progress. */
const QUIET = 250;

export class Panel {
  #root = byId("answer");
  #parts = byId("parts");
  #busy = byId("busy");
  #peek = byId("peek");
  #timer = 0;
  #reveal = false;
  /** @type {string[]} */
  #notes = [];
  #shown = "";

  constructor() {
    // On a phone the answer lies below the form, and a bar gives its gist until it is in sight.
    const watcher = new IntersectionObserver(
      (entries) => {
        for (const { isIntersecting, boundingClientRect } of entries) {
          this.#peek.hidden = isIntersecting || boundingClientRect.top < 0;
        }
      },
      { rootMargin: "0px 0px -160px 0px" },
    );
    watcher.observe(this.#root);
    for (const button of [this.#peek, byId("skip")]) button.addEventListener("click", () => this.#goThere());
  }

  /** The width for charts. */
  get pixels() {
    return this.#parts.clientWidth;
  }

  get isWorking() {
    return this.#root.hasAttribute("aria-busy");
  }

  get hasChart() {
    return this.#root.dataset.state === "answered" && this.#parts.querySelector("figure") !== null;
  }

  /**
   * @param {string} title of the next question
   * @param {boolean} reveal whether to bring its answer into view, where that lies below the form
   */
  clear(title, reveal) {
    this.#empty();
    this.#settle("waiting", "");
    this.#reveal = reveal;
    const back = button({ id: "to-form", class: "add" }, "↑ Put in your own numbers", () => scrollTo(0, 0));
    byId("title").replaceChildren(...(title ? [h("h2", {}, title), back] : []));
  }

  working() {
    this.#root.dataset.state = "working";
    this.#root.setAttribute("aria-busy", "true");
    if (this.#busy.hidden) this.progress("", -1);
    this.#timer ||= setTimeout(() => {
      this.#busy.hidden = false;
      this.#peek.textContent = "Working…";
      byId("message").replaceChildren();
    }, QUIET);
  }

  /**
   * @param {string} doing
   * @param {number} done
   */
  progress(doing, done) {
    byId("busy-text").textContent = `${doing || "Working it out"}…`;
    for (const bar of [byId("progress"), this.#parts.querySelector(".coming progress")]) {
      if (done > 0) bar?.setAttribute("value", String(done));
      else bar?.removeAttribute("value");
    }
  }

  /**
   * @param {Reply} reply
   * @param {Plan} plan
   * @param {HTMLElement[]} actions
   */
  answer(reply, { command, remarks = [], extras = [] }, actions) {
    const { verdict, body, rest } = layOut(reply, command);
    const focus = this.#parts.contains(document.activeElement) ? document.activeElement?.id : "";
    const said = remarks.map((remark) => h("p", { class: "remark" }, remark));
    byId("verdict").replaceChildren(...verdict, ...said);
    byId("actions").replaceChildren(...actions);
    this.#notes = reply.notes ?? [];
    // The same answer again leaves alone whatever is being read or pressed.
    const shown = JSON.stringify([reply.parts, reply.notes]);
    if (shown !== this.#shown) {
      byId("body").replaceChildren(...body);
      byId("rest").replaceChildren(...rest);
    }
    this.#shown = shown;
    this.#await(extras);
    this.#settle("answered", headline(reply));
    if (extras.length > 0) this.#root.setAttribute("aria-busy", "true");
    fitTables(this.#parts);
    if (focus) document.getElementById(focus)?.focus({ preventScroll: true });
    if (this.#reveal && this.#root.offsetTop > byId("form").offsetTop + 100) this.#goThere();
    this.#reveal = false;
  }

  /**
   * @param {number} index
   * @param {Reply} reply
   * @param {Extra[]} extras
   */
  extra(index, reply, extras) {
    const [section, extra] = [byId("extras").children[index], extras[index]];
    if (!section || !extra) return;
    section.replaceChildren(h("h2", {}, extra.title), ...layOutExtra(reply, extra.chartOnly ?? false, this.#notes));
    section.classList.remove("stale");
    fitTables(section);
    if (index === extras.length - 1) this.#root.removeAttribute("aria-busy");
  }

  /**
   * The last answer stays, dimmed, since most mistakes last only until the next keystroke.
   * @param {Problem} problem
   * @param {boolean} marked whether the form shows it already
   * @param {HTMLElement[]} remedies
   */
  problem({ message, place }, marked, remedies) {
    const actions = remedies.length > 0 ? [h("div", { class: "actions" }, remedies)] : [];
    if (marked && remedies.length === 0) {
      const hint = this.#parts.dataset.filled
        ? []
        : [h("p", { class: "hint" }, "Mend the marked text to see the answer.")];
      this.#settle("problem", message, ...hint);
      return;
    }
    const where = place?.file ? `${place.file}, line ${place.line}: ` : "";
    const box = h("div", { class: "problem" }, h("p", {}, where + message), place && !marked && excerpt(place));
    this.#settle("problem", message, box, ...actions);
  }

  /** @param {string} text */
  hint(text) {
    this.#empty();
    this.#settle("waiting", text, h("p", { class: "hint" }, text));
  }

  /**
   * @param {string} reason
   * @param {string} remedy
   * @param {() => void} press
   */
  stopped(reason, remedy, press) {
    const text = capitalise(reason);
    const isWhole = this.#root.dataset.state === "answered"; // only its extras were still to come
    const hadKeyboard = this.#root.contains(document.activeElement);
    this.#settle("stopped", text, h("p", { class: "stopped" }, text, button({ id: "again" }, remedy, press)));
    this.#parts.classList.toggle("stale", !isWhole);
    if (hadKeyboard && document.activeElement?.matches("body, button")) byId("again").focus({ preventScroll: true });
    for (const section of byId("extras").querySelectorAll(".stale")) section.replaceChildren();
  }

  #goThere() {
    this.#root.focus({ preventScroll: true });
    this.#root.scrollIntoView();
  }

  #empty() {
    for (const id of ["verdict", "actions", "body", "extras", "rest"]) byId(id).replaceChildren();
    delete this.#parts.dataset.filled;
    this.#shown = "";
  }

  /**
   * Keeps what the last answer had for each extra, dimmed, so that the page does not jump.
   * @param {Extra[]} extras
   */
  #await(extras) {
    const holder = byId("extras");
    const sections = extras.map(({ title }) => {
      const last = [...holder.children].find((section) => section.firstChild?.textContent === title);
      const section = last ?? h("section", {}, h("h2", {}, title));
      section.classList.add("stale");
      if (!section.querySelector(".coming")) {
        const stop = button({}, "Stop", () => byId("stop").click());
        section.firstChild?.after(h("div", { class: "coming" }, h("progress", { "aria-label": title }), stop));
      }
      return section;
    });
    holder.replaceChildren(...sections);
    this.#parts.dataset.filled = "yes";
  }

  /**
   * @param {string} state
   * @param {string} gist
   * @param {...HTMLElement} message
   */
  #settle(state, gist, ...message) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#busy.hidden = true;
    this.#root.dataset.state = state;
    this.#root.removeAttribute("aria-busy");
    this.#parts.classList.toggle("stale", state !== "answered");
    byId("message").replaceChildren(...message);
    byId("headline").textContent = gist;
    this.#peek.textContent = gist || "See the answer";
  }
}

/** @param {NonNullable<Problem["place"]>} place */
function excerpt({ source, start, end }) {
  const before = source.slice(Math.max(0, start - 60), start).replace(/^.*\n/s, "");
  const after = source.slice(end, end + 60).replace(/\n.*$/s, "");
  return h("pre", {}, before, h("mark", {}, source.slice(start, Math.min(end, start + 200))), after);
}
