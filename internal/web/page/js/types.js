// The shapes that cross between the page and the engine. They mirror the Go packages reply, render and report.

/**
 * What the engine is asked.
 * @typedef {object} Query
 * @property {keyof Requests | ""} command empty to learn the inputs alone
 * @property {Requests[keyof Requests]} request
 * @property {Partial<Record<Option, string>>} [labels] of the boxes that set options
 * @property {boolean} [inputs] list the subjects' inputs, and ignore parameters that are not among them
 * @property {string} [upload] the name of the file that goes with the query
 * @property {string} [format] absent for parts to show
 * @property {number} [pixels] the width of charts
 */

/** @typedef {import("../../commands.d.ts").Requests} Requests generated from the command table */
/** @typedef {{[C in keyof Requests]: keyof Requests[C]}[keyof Requests]} Option */

/**
 * @typedef {object} Reply
 * @property {Problem} [problem]
 * @property {Part[]} [parts]
 * @property {string} [text] the answer, if a format was asked for
 * @property {string[]} [notes]
 * @property {string} [view] which chance the charts plot, if they have a choice
 * @property {Input[] | null} [inputs] null while a subject cannot be read
 */

/** @typedef {{message: string, place?: Place}} Problem */
/** @typedef {{file: string, line: number, source: string, start: number, end: number}} Place */
/** @typedef {{name: string, default: string}} Input */
/** @typedef {{text?: string, strong?: boolean}} Run */
/** @typedef {{name?: string, numeric?: boolean, cells?: Run[]}} Column */
/** @typedef {{kind: string, runs?: Run[], title?: string, columns?: Column[], svg?: string}} Part */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} [patch]
 * @property {string} [about]
 * @property {Skill[]} skills
 * @property {Stat[]} stats
 * @property {Effect[]} effects
 */

/** @typedef {{name: string, title: string, about?: string}} Named */
/** @typedef {Named & {stats: string[], required: string[], base: Record<string, string>, effects: string[]}} Skill */
/** @typedef {Named & {unit: string, default?: string, step?: string, minor?: boolean}} Stat */
/** @typedef {Named & {gives: string, ranks?: number[], copies: number, required?: string[]}} Effect */

/**
 * What goes with a query.
 * @typedef {object} Call
 * @property {Blob | undefined} [file]
 * @property {AbortSignal} [signal]
 * @property {(doing: string, done: number) => void} [progress] done is from 0 to 1, or negative if unknown
 */

/** @typedef {(query: Query, call: Call) => Promise<Reply>} Engine It rejects only if it is aborted or breaks down. */

export {};
