// Finds where in an editor's text a problem lies.

/** @import {Place, Problem} from "./types.js" */

/** @typedef {{from: number, to: number}} Span */
/** @typedef {Span & {message: string}} Mistake */

/**
 * Returns text as a text box holds it.
 * @param {string} text
 */
export function withNewlines(text) {
  return text.replace(/\r\n?/g, "\n");
}

/**
 * @param {string} text
 * @param {string | undefined} file the name by which the engine knows the text, if it is a file
 * @param {Problem} problem
 * @returns {Mistake | undefined} nothing if the problem lies elsewhere
 */
export function mistakeIn(text, file, { message, place }) {
  if (place && place.file !== (file ?? "")) return undefined;
  if (place) {
    const span = file ? (inValue(text, place) ?? onLine(text, place.line, message)) : inProgram(text, place);
    return span && { ...span, message };
  }
  // A mistake in a file's own layout has only a line, which the message names.
  const named = [...message.matchAll(/(\S+):(\d+): /g)].find(([, name]) => name === file);
  return named && { ...onLine(text, Number(named[2]), message), message: message.replace(named[0], "") };
}

/**
 * @param {string} text
 * @param {Place} place
 */
function inProgram(text, { source, start, end }) {
  const program = withNewlines(source);
  // The engine reads a program without its game ("poe:"), and may trim it.
  const at = text.lastIndexOf(program);
  if (at < 0 || !/^\s*([\w-]+:\s*)?$/.test(text.slice(0, at) + text.slice(at + program.length))) return undefined;
  return { from: at + withNewlines(source.slice(0, start)).length, to: at + withNewlines(source.slice(0, end)).length };
}

/**
 * Finds a place within a value of a YAML file. YAML indents and folds a value, so white space is not compared.
 * @param {string} text
 * @param {Place} place
 */
function inValue(text, { line, source, start, end }) {
  const solid = (/** @type {string} */ piece) => piece.replace(/\s/g, "");
  const value = solid(source);
  if (!value) return undefined;
  const first = lineOf(text, line - source.slice(0, start).split("\n").length + 1);
  const rest = text.slice(first.from);
  const offsets = Array.from(rest.matchAll(/\S/g), ({ index }) => first.from + index);
  const letters = solid(rest);
  for (let i = letters.indexOf(value); (offsets[i] ?? Infinity) < first.to; i = letters.indexOf(value, i + 1)) {
    const after = (offsets[i + value.length - 1] ?? 0) + 1;
    const isWhole =
      /(^|[-:,[{]|&\S+)\s*["']?\s*$/.test(text.slice(first.from, offsets[i])) &&
      /^\s*["']?[ \t]*([,}\]#\n]|$)|^[ \t]*\n/.test(text.slice(after));
    if (!isWhole) continue;
    const [skipped, covered] = [solid(source.slice(0, start)).length, solid(source.slice(0, end)).length];
    const from = skipped < value.length ? (offsets[i + skipped] ?? after) : after;
    return { from, to: covered > skipped ? (offsets[i + covered - 1] ?? 0) + 1 : from };
  }
  return undefined;
}

/**
 * Returns the word of a line that a message quotes, or else all that the line holds.
 * @param {string} text
 * @param {number} number
 * @param {string} message
 */
function onLine(text, number, message) {
  const { from, to } = lineOf(text, number);
  const line = text.slice(from, to);
  const quoted = /"([^"]+)"/.exec(message)?.[1];
  const word = [...line.matchAll(/[^\s,:[\]{}"']+/g)].findLast(([found]) => found === quoted);
  const [at, piece] = word ? [word.index, word[0]] : [line.indexOf(line.trim()), line.trim()];
  return { from: from + at, to: from + at + piece.length };
}

/**
 * @param {string} text
 * @param {number} number from 1; past the end it means the last line
 */
function lineOf(text, number) {
  const lines = text.split("\n", Math.max(1, number));
  const to = lines.join("\n").length;
  return { from: to - (lines.at(-1)?.length ?? 0), to };
}
