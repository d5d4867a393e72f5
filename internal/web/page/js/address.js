// Keeps the address bar in step with the question, so that back and forward go a change at a time.

import { LONGEST } from "./link.js";
import { newId } from "./storage.js";

/** Edits to one field that are closer together than this many milliseconds are one change. */
const PAUSE = 1500;

/** Browsers refuse a page that rewrites its address more often than about once in this many milliseconds. */
const REST = 350;

export class Address {
  #field = "";
  #edited = 0;
  #unwritten = "";
  #timer = 0;

  /** @param {(fragment: string) => void} open is called when the user goes to another address */
  constructor(open) {
    addEventListener("popstate", () => {
      this.#field = "";
      this.#unwritten = "";
      open(location.hash);
    });
    addEventListener("click", () => this.#write(), { capture: true }); // before any link is followed
  }

  /** Tells this step of the browser's history from all others; empty for one that the page did not make. */
  get step() {
    return typeof history.state === "string" ? history.state : "";
  }

  /**
   * @param {string} fragment
   * @param {string} field what was edited; empty for a change that stands alone
   */
  record(fragment, field) {
    const fits = fragment.length <= LONGEST; // otherwise only its draft holds it
    const continues = field !== "" && field === this.#field && performance.now() - this.#edited < PAUSE;
    this.#field = field;
    this.#edited = performance.now();
    if (continues) {
      if (fits) this.#unwritten = fragment;
      this.#timer ||= setTimeout(() => this.#write(), REST);
      return;
    }
    this.#write();
    if (fragment === location.hash) history.replaceState(this.step || newId(), "");
    else history.pushState(newId(), "", fits ? fragment : location.href);
  }

  /**
   * Gives the present step an address, without making a new one.
   * @param {string} fragment
   */
  name(fragment) {
    if (fragment.length <= LONGEST) history.replaceState(this.step, "", fragment);
  }

  #write() {
    if (this.#unwritten) history.replaceState(this.step, "", this.#unwritten);
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#unwritten = "";
  }
}
