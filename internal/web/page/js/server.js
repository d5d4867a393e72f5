// Asks the engine of "luck serve".

/** @import {Engine} from "./types.js" */

/** @type {Engine} */
export async function askServer(query, { file, signal = null }) {
  const line = JSON.stringify(query);
  const body = file ? new Blob([line, "\n", file]) : line;
  const response = await fetch("ask", { method: "POST", body, signal }).catch((cause) => {
    throw new Error("luck's server does not answer. Perhaps it has stopped.", { cause });
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}
