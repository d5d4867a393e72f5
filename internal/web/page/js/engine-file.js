// Fetches the parts of the static site's engine, each once, and unpacks them.

import { gather } from "./gather.js";

/** @typedef {{file: string, size: number, soon: boolean, users: string[]}} Listing of a part, by tools/site */

/** A download has stalled once nothing has come for this many milliseconds. */
export const PATIENCE = 8000;
export const STALLED = "The engine's download has stalled. Check the connection.";

export class EngineFiles {
  #base;
  #list;
  #progress;
  /** @type {(Promise<Uint8Array<ArrayBuffer>> | undefined)[]} */
  #parts = [];
  #received;
  /** @type {Set<AbortController>} */
  #running = new Set();
  #timer = 0;
  #hasFailed = false;

  /**
   * @param {string} base the address of any part
   * @param {Listing[]} list
   * @param {() => void} progress
   */
  constructor(base, list, progress) {
    this.#base = base;
    this.#list = list;
    this.#progress = progress;
    this.#received = list.map(() => 0);
  }

  get count() {
    return this.#list.length;
  }

  /**
   * Returns how many parts a command or a view is sure to need.
   * @param {string} user
   */
  neededBy(user) {
    return Math.max(1, this.#list.findIndex(({ users }) => users.includes(user)) + 1);
  }

  /** How many parts many a question needs, though the commonest do not. */
  get likely() {
    return this.#list.findLastIndex(({ soon }) => soon) + 1;
  }

  /** Returns how many parts, from the first, have come. */
  get arrived() {
    const missing = this.#list.findIndex(({ size }, i) => this.#received[i] !== size);
    return missing < 0 ? this.count : missing;
  }

  /**
   * Returns the share of the first parts that has come.
   * @param {number} count
   */
  done(count) {
    /** @param {number[]} sizes */
    const sum = (sizes) => sizes.slice(0, count).reduce((a, b) => a + b);
    return sum(this.#received) / sum(this.#list.map(({ size }) => size));
  }

  /**
   * Returns the first parts. It fails with words for the user, and the next call tries again.
   * @param {number} count
   */
  first(count) {
    return Promise.all(this.#list.slice(0, count).map((part, i) => (this.#parts[i] ??= this.#download(part, i))));
  }

  /**
   * @param {Listing} part
   * @param {number} i
   */
  async #download({ file }, i) {
    const stop = new AbortController();
    let reason = "The engine could not be loaded. Check the connection.";
    this.#running.add(stop);
    this.#heard();
    try {
      // A second try must not wait behind the first in the browser's cache, nor be given a damaged file from there.
      const cache = this.#hasFailed ? "no-store" : "default";
      const response = await fetch(new URL(file, this.#base), { signal: stop.signal, cache });
      if (response.status === 404) reason = "The site has been updated since this page was opened. Reload the page.";
      if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
      this.#heard();
      /** @type {TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>} */
      const counter = new TransformStream({
        transform: (chunk, out) => {
          this.#received[i] = (this.#received[i] ?? 0) + chunk.length;
          this.#heard();
          this.#progress();
          out.enqueue(chunk);
        },
      });
      return await gather(response.body.pipeThrough(counter, stop).pipeThrough(new DecompressionStream("gzip")));
    } catch (cause) {
      this.#parts[i] = undefined;
      this.#received[i] = 0;
      this.#hasFailed = true;
      throw new Error(stop.signal.aborted ? STALLED : reason, { cause });
    } finally {
      this.#running.delete(stop);
    }
  }

  /** The parts share one clock, since a host may finish one before it starts on another. */
  #heard() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      for (const download of this.#running) download.abort();
    }, PATIENCE);
  }
}
