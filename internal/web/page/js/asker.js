// Keeps one question in flight, and always ends on the latest.

/** @import {Call, Engine, Query, Reply} from "./types.js" */

/**
 * How many milliseconds a question may run before a newer one stops it. Letting
 * quick ones finish keeps answers coming while a slider is dragged.
 */
const GRACE_MS = 200;

/**
 * @typedef {object} Listener
 * @property {(reply: Reply, latest: boolean) => void} reply
 * @property {(error: unknown) => void} failure
 * @property {NonNullable<Call["progress"]>} progress
 */

export class Asker {
  /** @type {{stop: AbortController, since: number} | undefined} */
  #running;
  /** @type {{query: Query, file: Blob | undefined} | undefined} */
  #next;
  #timer = 0;
  #engine;
  #listener;

  /**
   * @param {Engine} engine
   * @param {Listener} listener
   */
  constructor(engine, listener) {
    this.#engine = engine;
    this.#listener = listener;
  }

  /**
   * @param {Query} query
   * @param {Blob | undefined} file
   */
  ask(query, file) {
    this.#next = { query, file };
    clearTimeout(this.#timer);
    if (this.#running)
      this.#timer = setTimeout(() => this.#start(), this.#running.since + GRACE_MS - performance.now());
    else this.#start();
  }

  /** Drops every question that has no answer yet. */
  cancel() {
    clearTimeout(this.#timer);
    this.#running?.stop.abort();
    this.#running = undefined;
    this.#next = undefined;
  }

  async #start() {
    const job = this.#next;
    this.cancel();
    if (!job) return;
    const stop = new AbortController();
    this.#running = { stop, since: performance.now() };
    /** @type {() => void} */
    let tell;
    try {
      const reply = await this.#engine(job.query, {
        file: job.file,
        signal: stop.signal,
        progress: this.#listener.progress,
      });
      tell = () => this.#listener.reply(reply, !this.#next);
    } catch (error) {
      tell = () => this.#next || this.#listener.failure(error);
    }
    if (stop.signal.aborted) return;
    this.#running = undefined;
    tell();
    if (this.#next) this.#start();
  }
}
