// Asks the engine that runs in a worker, on the static site. The engine comes in parts: a question starts
// with those at hand, and is asked again with more if it calls a function that they lack.

import { assemble } from "./assemble.js";
import { EngineFiles } from "./engine-file.js";
import { Runner } from "./runner.js";

/** @import {Call, Engine, Query, Reply} from "./types.js" */

/** The rest of the site is fetched once no question has been open for this many milliseconds. */
const IDLE = 1000;

let rest = () => {};
/** @type {Promise<void>} It settles when the engine first has nothing to do. The site's rich editor waits for that. */
export const firstRest = new Promise((resolve) => {
  rest = resolve;
});

/** @returns {Engine} */
export function workerEngine() {
  const link = /** @type {HTMLLinkElement} */ (document.getElementById("engine"));
  /** @type {Map<Call, number>} how many parts each waits for */
  const waiting = new Map();
  const files = new EngineFiles(link.href, JSON.parse(link.dataset.parts ?? ""), () => {
    for (const [call, count] of waiting) call.progress?.("Loading the engine", files.done(count));
  });
  /** @type {{count: number, module: Promise<WebAssembly.Module>} | undefined} the most parts yet compiled */
  let compiled;
  let runner = new Runner(); // its script loads beside the engine
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  let open = 0;
  let idle = 0;
  let isKept = false;

  /**
   * A question waits for its parts outside the queue, so that it holds up no other.
   * @param {Query} query
   * @param {Call} call
   */
  async function ask(query, call) {
    for (let count = files.neededBy(query.command); ; ) {
      waiting.set(call, count);
      await unlessStopped(files.first(count), call.signal).finally(() => waiting.delete(call));
      const turn = inTurn(() => run(query, call, count));
      const reply = await unlessStopped(turn, call.signal);
      if (typeof reply !== "number") return reply;
      count = reply + 1;
    }
  }

  /**
   * @param {Query} query
   * @param {Call} call
   * @param {number} count of the parts that it needs
   * @returns {Promise<Reply | number>} or the part that it turns out to need
   */
  async function run(query, call, count) {
    call.signal?.throwIfAborted();
    call.progress?.("", -1);
    await start(count);
    return runner.ask(query, call);
  }

  /**
   * Has a worker run the engine, with at least some number of parts.
   * @param {number} count
   */
  async function start(count) {
    if (runner.hasEnded || (runner.parts > 0 && runner.parts < count)) {
      runner.end();
      runner = new Runner();
    }
    if (runner.parts > 0) return;
    const { module, count: parts } = compile(count);
    runner.start(await module, parts);
  }

  /** @param {number} least */
  function compile(least) {
    if (compiled && compiled.count >= least) return compiled;
    const count = Math.max(least, files.arrived);
    const module = files
      .first(count)
      .then((parts) => WebAssembly.compile(assemble(parts)))
      .catch((cause) => {
        compiled = undefined;
        throw new Error("The engine could not be started.", { cause });
      });
    compiled = { count, module };
    return compiled;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  function inTurn(work) {
    const turn = queue.then(work);
    queue = turn.catch(() => {});
    return turn;
  }

  /** Changes to the whole engine, and keeps the site for use offline. What fails is tried again after the next question. */
  async function keep() {
    await files.first(files.count);
    await compile(files.count).module;
    await inTurn(() => start(files.count));
    // The service worker comes last, to find the engine in the browser's cache. There is none without HTTPS.
    await navigator.serviceWorker?.register("service-worker.js");
    isKept = true;
  }

  /**
   * @template T
   * @param {Promise<T>} work
   */
  async function busyWith(work) {
    open++;
    clearTimeout(idle);
    try {
      return await work;
    } finally {
      if (--open === 0) rest();
      if (open === 0 && files.arrived > 0 && !isKept) idle = setTimeout(() => keep().catch(() => {}), IDLE);
    }
  }

  const view = new URLSearchParams(location.hash.slice(1)).get("view") ?? "";
  busyWith(files.first(files.neededBy(view)))
    .then(() => files.first(files.likely)) // while the engine starts
    .catch(() => {}); // a question tries again, and reports a failure
  return (query, call) => busyWith(ask(query, call));
}

/**
 * The work goes on, since the next question is likely to want it.
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<T>}
 */
function unlessStopped(work, signal) {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
}
