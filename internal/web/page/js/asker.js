// Keeps one question in flight, and always ends on the latest. A question may take several queries, in turn.

/** @import {Query, Reply} from "./types.js" */

/**
 * How many milliseconds a question may run before a newer one stops it. Letting
 * quick ones finish keeps answers coming while a slider is dragged.
 */
const GRACE_MS = 200;

/**
 * @typedef {object} Job
 * @property {Query[]} queries those after the first are left out if it fails, or if a newer job waits
 * @property {(reply: Reply, index: number, latest: boolean) => void} reply
 * @property {(error: unknown) => void} failure
 */

export class Asker {
  /** @type {{stop: AbortController, since: number} | undefined} */
  #running;
  /** @type {Job | undefined} */
  #next;
  #timer = 0;
  #send;

  /** @param {(query: Query, signal: AbortSignal) => Promise<Reply>} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Job} job */
  ask(job) {
    this.#next = job;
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
    for (const [index, query] of job.queries.entries()) {
      const reply = await this.#send(query, stop.signal).catch((error) => {
        if (!stop.signal.aborted && !this.#next) job.failure(error);
      });
      if (stop.signal.aborted) return;
      if (reply) job.reply(reply, index, !this.#next);
      if (!reply || this.#next || (reply.problem && index === 0)) break;
    }
    this.#running = undefined;
    if (this.#next) this.#start();
  }
}
