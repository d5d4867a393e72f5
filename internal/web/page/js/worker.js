// Runs the engine on the static site. The first message is the compiled engine, and each later one a question.
// It posts {loaded} at once. To a question it posts {done} while it works, and then {reply}, in JSON. If the engine
// has stopped it posts {lacks} instead: the part that holds a function which was called, or 0 for a crash.

import "./wasm_exec.js";

/** @type {Promise<void> | undefined} */
let started;
/** @type {WebAssembly.Memory | undefined} */
let memory;

/** A gap in the engine leaves its part's number at address 0. */
const lacking = () => (memory && new Uint8Array(memory.buffer)[0]) ?? 0;

/** @param {WebAssembly.Module} module */
async function start(module) {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  go.run(instance).catch(() => {}); // the first question reports it
}

/** @param {MessageEvent<WebAssembly.Module | {question: string, file: Blob | undefined}>} event */
self.onmessage = async ({ data }) => {
  if (!("question" in data)) {
    started = start(data);
    return;
  }
  let reply;
  try {
    await started;
    if (!lacking()) reply = luck(data.question, data.file, (done) => postMessage({ done }));
  } catch {
    // It has met a gap, or run out of stack or of memory.
  }
  postMessage(reply && !lacking() ? { reply } : { lacks: lacking() });
};

// Go's timers run between questions, and may meet a gap too. The next question reports it.
self.onerror = () => lacking() > 0;

postMessage({ loaded: true });
