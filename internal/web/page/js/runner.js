// One life of the worker that runs the engine.

import { PATIENCE, STALLED } from "./engine-file.js";

/** @import {Call, Query, Reply} from "./types.js" */

/** @typedef {{loaded?: true, done?: number, reply?: string, lacks?: number}} Message as worker.js describes */

const UNSTARTED = "The engine could not be started. Check the connection, or reload the page.";

/** After a stall the script has a new address, or Firefox would have it wait for the request that stalled. */
let stalls = 0;

export class Runner {
  /** How many of the engine's parts it has been started with. */
  parts = 0;
  hasEnded = false;
  #worker = new Worker(new URL(`worker.js${stalls ? `?${stalls}` : ""}`, import.meta.url), { type: "module" });
  #hasLoaded = false;
  /** @type {(message: Message | Error) => void} */
  #hear = () => {};

  constructor() {
    /** @param {MessageEvent<Message>} event */
    this.#worker.onmessage = ({ data }) => {
      this.#hasLoaded = true;
      if (!data.loaded) this.#hear(data);
    };
    this.#worker.onerror = () => {
      this.end();
      this.#hear(new Error(UNSTARTED));
    };
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {number} parts
   */
  start(module, parts) {
    this.parts = parts;
    this.#worker.postMessage(module);
  }

  end() {
    this.hasEnded = true;
    this.#worker.terminate();
  }

  /**
   * Anything but a reply ends the worker: Go cannot be interrupted while it works, nor trusted after a trap.
   * @param {Query} query
   * @param {Call} call
   * @returns {Promise<Reply | number>} or the part that holds a function which the question called
   */
  async ask(query, { file, signal, progress }) {
    signal?.throwIfAborted();
    if (this.hasEnded) throw new Error(UNSTARTED);
    const timer = setTimeout(() => {
      if (this.#hasLoaded) return;
      stalls++;
      this.#hear(new Error(STALLED));
    }, PATIENCE);
    /** @type {Message | Error} */
    const outcome = await new Promise((resolve) => {
      this.#hear = (message) => ("done" in message ? progress?.("", message.done ?? -1) : resolve(message));
      signal?.addEventListener("abort", () => resolve({}));
      this.#worker.postMessage({ question: JSON.stringify(query), file });
    });
    clearTimeout(timer);
    this.#hear = () => {};
    if ("reply" in outcome && outcome.reply) return JSON.parse(outcome.reply);
    this.end();
    signal?.throwIfAborted();
    if (outcome instanceof Error) throw outcome;
    if (outcome.lacks && outcome.lacks >= this.parts) return outcome.lacks;
    throw new Error("This question is more than the browser can hold. Try it with the luck program.");
  }
}
