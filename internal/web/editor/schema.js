// What the schemas of builds and packs allow at a place in a file.

import build from "../../../games/build.schema.json" with { type: "json" };
import pack from "../../../games/pack.schema.json" with { type: "json" };

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [name] of the definition that it came from
 * @property {string} [description]
 * @property {string | string[]} [type]
 * @property {string[]} [enum]
 * @property {number} [const]
 * @property {Schema[]} [anyOf]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | boolean} [additionalProperties]
 * @property {string[]} [required]
 */

/** @typedef {string[]} Path the keys that lead to a value, with ITEM for an item of a list */

export const ITEM = "-";

/** @type {Record<string, Schema>} */
const DEFINITIONS = pack.$defs;

/**
 * Returns a schema, with all that it refers to or has as a choice.
 * @param {Schema | boolean | undefined} schema
 * @returns {Schema[]}
 */
export function choices(schema) {
  if (typeof schema !== "object") return [];
  const name = schema.$ref?.split("/").at(-1);
  return [schema, ...(name ? choices({ ...DEFINITIONS[name], name }) : []), ...(schema.anyOf ?? []).flatMap(choices)];
}

/**
 * @param {boolean} isPack
 * @param {Path} path
 */
export function schemasAt(isPack, path) {
  /** @type {(schema: Schema, step: string) => Schema[]} */
  const within = (schema, step) =>
    choices(step === ITEM ? schema.items : (schema.properties?.[step] ?? schema.additionalProperties));
  return path.reduce((found, step) => found.flatMap((schema) => within(schema, step)), choices(isPack ? pack : build));
}
