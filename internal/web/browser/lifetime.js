// What lasts for a whole run of the tests.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const endings = [];

export function atEnd(action) {
  endings.push(action);
}

/** Undoes all that was started, the latest first. */
export async function end() {
  while (endings.length > 0) await endings.pop()();
}

/** Returns a function that calls start the first time, and gives its result ever after. */
export function shared(start) {
  let result;
  return () => (result ??= start());
}

/** Returns a new, empty folder. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "luck-browser-"));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
