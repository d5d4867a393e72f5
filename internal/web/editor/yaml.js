// Builds and packs: YAML, some of whose values are in luck's language.

import { yamlLanguage } from "@codemirror/lang-yaml";
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { parseMixed } from "@lezer/common";
import { completeLuck, luck } from "./luck.js";
import { namesOf, offer, offers } from "./offers.js";
import { choices, ITEM, schemasAt } from "./schema.js";
import words from "./words.json" with { type: "json" };

/** @import {Completion, CompletionContext} from "@codemirror/autocomplete" */
/** @import {SyntaxNode} from "@lezer/common" */
/** @import {Game} from "../page/js/types.js" */
/** @import {Names} from "./offers.js" */
/** @import {Path} from "./schema.js" */

/** @typedef {(from: number, to: number) => string} Read */

/**
 * What the keys of a map name, by the key that holds the map.
 * @type {Map<string, (keyof Names)[]>}
 */
const KEYS = new Map([
  ["stats", ["stats"]],
  ["gives", ["stats"]],
  ["effects", ["effects"]],
  ["own_effects", ["effects"]],
  ["own_actions", ["actions"]],
  ["own_resources", ["resources"]],
  ["cost", ["resources"]],
  ["gains", ["resources"]],
]);

/**
 * What a value names, by its key.
 * @type {Map<string, (keyof Names)[]>}
 */
const VALUES = new Map([
  ["effects", ["effects"]],
  ["grants", ["effects"]],
  ["removes", ["effects"]],
  ["with", ["effects"]],
  ["together", ["effects"]],
  ["resets", ["actions"]],
  ["rotation", ["actions"]],
  ["use", ["actions"]],
  ["for", ["actions", "skills"]],
  ["switch", ["stats"]],
]);

/** @type {Completion[]} */
const GAUGES = [
  ...words.fightFunctions.map((label) => ({ label, detail: `${label}(name), in a fight`, apply: `${label}(` })),
  ...words.fightNames.map((label) => ({ label, detail: "in a fight" })),
];

/**
 * @param {string | undefined} file
 * @param {() => Game | undefined} game
 */
export function yamlFiles(file, game) {
  const isPack = file === "pack.yaml";
  const wrap = parseMixed(({ name, node, from, to }, input) => {
    const quote = name === "QuotedLiteral" ? 1 : 0;
    if (!SCALARS.includes(name) || node.parent?.name === "Key" || from + quote >= to - quote) return null;
    if (
      !isFormula(
        isPack,
        pathOf(node, (from, to) => input.read(from, to)),
      )
    )
      return null;
    return { parser: luck.parser, overlay: [{ from: from + quote, to: to - quote }] };
  });
  const autocomplete = (/** @type {CompletionContext} */ context) => complete(context, isPack, game());
  return [yamlLanguage.configure({ wrap }), EditorState.languageData.of(() => [{ autocomplete }])];
}

const SCALARS = ["Literal", "QuotedLiteral", "BlockLiteralContent"];

/**
 * @param {boolean} isPack
 * @param {Path} path
 */
function isFormula(isPack, path) {
  const schemas = schemasAt(isPack, path);
  const isProgram = ["roll", "defs"].includes(path.at(-1) ?? "");
  return schemas.some(({ name, type }) => name === "value" || (isProgram && type === "string"));
}

/**
 * @param {SyntaxNode} pair
 * @param {Read} read
 */
function keyOf(pair, read) {
  const key = pair.getChild("Key");
  return key ? read(key.from, key.to).replace(/^["']|["']$/g, "") : "";
}

/**
 * Returns the path of a value, or for a key that of its map.
 * @param {SyntaxNode} node
 * @param {Read} read
 * @returns {Path}
 */
function pathOf(node, read) {
  const path = [];
  for (let inner = node; inner.parent; inner = inner.parent) {
    if (inner.parent.name === "Item") path.unshift(ITEM);
    else if (inner.parent.name === "Pair" && inner.name !== "Key") path.unshift(keyOf(inner.parent, read));
  }
  return path;
}

/**
 * Returns the names that a file declares, but for the one at the caret.
 * @param {CompletionContext} context
 * @param {boolean} isPack
 */
function declared({ state, pos }, isPack) {
  /** @type {Read} */
  const read = (from, to) => state.sliceDoc(from, to);
  const names = namesOf(undefined);
  (ensureSyntaxTree(state, state.doc.length) ?? syntaxTree(state)).iterate({
    enter({ name, node, from, to }) {
      if (name !== "Literal" || (from <= pos && pos <= to)) return;
      const path = pathOf(node, read);
      const isKey = node.parent?.name === "Key";
      const kind = /** @type {(keyof Names)[]} */ (Object.keys(names)).find(
        (kind) => path.join() === (isPack ? kind : `own_${kind}`),
      );
      if (isKey && kind) names[kind].push({ name: read(from, to) });
      // A proc with a name can stand in a rotation.
      if (!isKey && path.slice(-3).join() === `procs,${ITEM},name`) names.actions.push({ name: read(from, to) });
    },
  });
  return names;
}

/**
 * @param {CompletionContext} context
 * @param {boolean} isPack
 * @param {Game | undefined} game
 */
function complete(context, isPack, game) {
  const { state, pos } = context;
  const line = state.doc.lineAt(pos);
  const lead = state.sliceDoc(line.from, pos);
  const word = /([\p{L}\p{N}_][\p{L}\p{N}_-]*)?$/u.exec(lead.slice(-100))?.[0] ?? "";
  // Half a line is seldom YAML, so a stand-in for the word is parsed: as a key if it starts its line.
  const startsLine = /^ *(- +)*$/.test(lead.slice(0, lead.length - word.length));
  const before = state.sliceDoc(0, pos - word.length);
  const text = startsLine ? `${before}x:${state.sliceDoc(line.to)}` : `${before}x`;
  /** @type {Read} */
  const read = (from, to) => text.slice(from, to);
  const node = yamlLanguage.parser.parse(text).resolveInner(before.length + 1, -1);
  if (!SCALARS.includes(node.name)) return null;
  const path = pathOf(node, read);
  const names = namesOf(game, declared(context, isPack));
  const isKey = node.parent?.name === "Key";
  if (!isKey && isFormula(isPack, path)) {
    const start = Math.max(line.from, node.from + (node.name === "QuotedLiteral" ? 1 : 0));
    const defs = /^defs:.*(\n( .*)?)*/m.exec(state.doc.toString())?.[0] ?? "";
    return completeLuck(
      context,
      `${defs}\n${read(node.from, before.length)}`,
      state.sliceDoc(start, pos),
      names,
      GAUGES,
    );
  }
  if (!isKey) return offer(context, word, () => valuesAt(isPack, path, names));
  const given = (node.parent?.parent?.parent?.getChildren("Pair") ?? []).map((pair) => keyOf(pair, read));
  const colon = /^[\w-]*\s*:/.test(state.sliceDoc(pos, line.to)) ? "" : ": ";
  const mayBeValue = startsLine && lead.trimStart().startsWith("- ");
  return offer(context, word, () => [
    ...(mayBeValue ? valuesAt(isPack, path, names) : []),
    ...keysAt(isPack, path, names)
      .filter(({ label }) => !given.includes(label))
      .map((key) => ({ ...key, apply: key.label + colon })),
  ]);
}

/**
 * @param {Map<string, (keyof Names)[]>} table
 * @param {Path} path
 * @param {Names} names
 */
function namedAt(table, path, names) {
  const kinds = table.get(path.findLast((step) => step !== ITEM) ?? "") ?? [];
  return offers(kinds.flatMap((kind) => names[kind]));
}

/**
 * @param {boolean} isPack
 * @param {Path} path
 * @param {Names} names
 * @returns {Completion[]}
 */
function keysAt(isPack, path, names) {
  const schemas = schemasAt(isPack, path);
  const fixed = schemas.flatMap(({ properties = {} }) =>
    Object.entries(properties).map(([label, schema]) => ({
      label,
      detail: choices(schema).find(({ description }) => description)?.description,
    })),
  );
  const isOpen = schemas.some(({ additionalProperties }) => additionalProperties);
  const declares = isPack && path.length === 1; // its keys are new names
  return [...fixed, ...(isOpen && !declares ? namedAt(KEYS, path, names) : [])];
}

/**
 * @param {boolean} isPack
 * @param {Path} path
 * @param {Names} names
 * @returns {Completion[]}
 */
function valuesAt(isPack, path, names) {
  const schemas = schemasAt(isPack, path);
  const fixed = schemas.flatMap((schema) => (schema.type === "boolean" ? ["true", "false"] : (schema.enum ?? [])));
  return [...fixed.map((label) => ({ label })), ...(schemas.length > 0 ? namedAt(VALUES, path, names) : [])];
}
