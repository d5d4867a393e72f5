// The files that the user has chosen. Evidence stays on the disk and is read for each question; all else becomes text in a form.

import { LISTS, questionOf } from "./link.js";
import { isYaml } from "./plans/fight.js";

/** @import {Question} from "./link.js" */
/** @import {Call, Engine, Query} from "./types.js" */

/** The most bytes in a build, a game or a program. */
const LARGEST = 250_000;

export class Attachments {
  /** @type {Map<string, File>} */
  #files = new Map();

  /**
   * Returns the names by which questions know the files.
   * @param {File[]} files
   */
  add(files) {
    const names = files.map(({ name }, i) =>
      files.findIndex((file) => file.name === name) < i ? `${i + 1}/${name}` : name,
    );
    for (const [i, file] of files.entries()) this.#files.set(names[i] ?? "", file);
    return names;
  }

  /** @param {string} name */
  has = (name) => this.#files.has(name);

  /**
   * Sends a query with the files that it names.
   * @param {Engine} engine
   * @param {Query} query
   * @param {Call} call
   */
  async send(engine, query, call) {
    const named = (query.uploads ?? []).map(({ name }) => ({ name, file: this.#files.get(name) ?? new Blob() }));
    if (named.length === 0) return engine(query, call);
    const check = () => Promise.all(named.map(({ name, file }) => checkUnchanged(name, file)));
    await check();
    const uploads = named.map(({ name, file }) => ({ name, size: file.size }));
    const file = new Blob(named.map(({ file }) => file));
    return engine({ ...query, uploads }, { ...call, file }).catch(async (error) => {
      await check();
      throw error;
    });
  }
}

/** A file has changed since it was chosen, and the browser will not read it any more. */
export class ChangedError extends Error {}

/**
 * @param {string} name
 * @param {Blob} file
 */
function checkUnchanged(name, file) {
  return file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new ChangedError(
        `“${name}” has changed since you chose it, as a log does while the game runs. Choose it again, or a copy of it.`,
      );
    });
}

/**
 * Reports whether a file is a build, a game or a program.
 * @param {File} file
 */
export function isSource({ name }) {
  return isYaml(name) || /\.(luck|anydice)$/i.test(name);
}

/**
 * Returns the question that some builds, games or programs make.
 * @param {File[]} files
 * @param {import("./fields.js").Desk} desk
 * @returns {Promise<Question>}
 */
export async function questionFrom(files, desk) {
  const large = files.find(({ size }) => size > LARGEST);
  if (large) throw new Error(`“${large.name}” is past the page's limit of ${LARGEST / 1000} kB.`);
  const texts = await Promise.all(files.map((file) => desk.read(file)));
  const present = desk.question;
  const programs = texts.filter((_, i) => !isYaml(files[i]?.name ?? ""));
  const packs = texts.filter((text) => !programs.includes(text) && /^"?skills"?\s*:/im.test(text));
  const builds = texts.filter((text) => !programs.includes(text) && !packs.includes(text));
  if (programs.length > 0 && programs.length < texts.length)
    throw new Error("Open programs and builds one kind at a time.");
  if (packs.length > 1 || builds.length > LISTS.yaml || programs.length > LISTS.roll)
    throw new Error("At most one game, four builds or thirty programs can be open at once.");
  if (programs.length > 0 && present.view === "logs")
    return { ...present, model: programs[0] ?? "", rival: programs[1] ?? "" };
  if (programs.length > 0) {
    return questionOf({
      roll: programs,
      dialect: files.every(({ name }) => /\.anydice$/i.test(name)) ? "anydice" : "",
    });
  }
  const [pack = present.pack] = packs;
  if (builds.length > 0) return questionOf({ view: "fight", yaml: builds, pack });
  return present.view === "fight" ? { ...present, pack } : questionOf({ view: "games", pack });
}
