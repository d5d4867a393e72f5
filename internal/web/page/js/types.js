// The shapes that cross between the page and the engine. They mirror the Go packages reply, render and report.

/**
 * What the engine is asked.
 * @typedef {object} Query
 * @property {Command | ""} command empty to learn the inputs alone, or what a file holds
 * @property {Requests[Command]} request
 * @property {Record<Option, string>} [labels] of the boxes that set options
 * @property {Record<Command, string>} [places] where each command is asked
 * @property {boolean} [inputs] list the subjects' inputs, and ignore parameters that are not among them
 * @property {{name: string, size: number}[]} [uploads] the files that go with the query, one after another
 * @property {string} [read] the name of an upload, whose text is wanted
 * @property {string} [outline] the name of a build, whose entries are wanted
 * @property {string} [columns] the name of a sheet, whose columns are wanted
 * @property {string} [format] absent for parts to show
 * @property {number} [pixels] the width of charts
 */

/** @typedef {import("../../commands.d.ts").Requests} Requests generated from the command table */
/** @typedef {keyof Requests} Command */
/** @typedef {{[C in Command]: keyof Requests[C]}[Command]} Option */

/**
 * @typedef {object} Reply
 * @property {Problem} [problem]
 * @property {Part[]} [parts]
 * @property {string} [text] the answer, if a format was asked for
 * @property {string[]} [notes]
 * @property {string} [view] which chance the charts plot, if they have a choice
 * @property {Input[] | null} [inputs] null while a subject cannot be read
 * @property {string} [mean] of the first subject, roughly, as it would be typed
 * @property {({use: string, if?: string}[] | null)[]} [rotations] of each fight, close to its best play; null if its own is as good
 * @property {Entry} [outline]
 * @property {SheetColumn[]} [columns]
 */

/**
 * A value of a YAML file, with the lines that hold it.
 * @typedef {object} Entry
 * @property {string} [key]
 * @property {"text" | "list" | "map"} kind
 * @property {string} [text]
 * @property {Entry[]} [items]
 * @property {number} [indent] of the items, if each starts a line; lines then holds the key alone
 * @property {string[]} [lines]
 * @property {string[]} [above] comments and blank lines
 * @property {string[]} [below]
 * @property {string} [comments] those among its lines
 */

/**
 * @typedef {object} Problem
 * @property {string} message
 * @property {Place} [place]
 * @property {string[]} [missing] the parameters or stats that want values
 * @property {{name: string, value: string}[]} [options] those that the message names, with any value that it suggests
 */

/** @typedef {{name: string, values: string[] | null, numeric: boolean}} SheetColumn */
/** @typedef {{file: string, line: number, source: string, start: number, end: number}} Place */
/** @typedef {{name: string, default: string}} Input */
/** @typedef {{text?: string, strong?: boolean}} Run */
/** @typedef {{name?: string, numeric?: boolean, cells?: Run[]}} Column */
/** @typedef {{kind: string, runs?: Run[], title?: string, columns?: Column[], svg?: string, shares?: number[]}} Part */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} [patch]
 * @property {string} [about]
 * @property {Skill[]} skills
 * @property {Stat[]} stats
 * @property {Effect[]} effects
 * @property {Named[]} [actions]
 * @property {Named[]} [resources]
 * @property {string[]} [classes]
 * @property {string} [pack] its text, if it is the user's own
 */

/** @typedef {{name: string, title: string, about?: string}} Named */
/** @typedef {Named & {stats: string[], required: string[], base: Record<string, string>, effects: string[]}} Skill */
/** @typedef {Named & {unit: string, default?: string, step?: string, minor?: boolean}} Stat */
/** @typedef {Named & Ranked & {copies: number, required?: string[], reads?: string[], classes?: string[]}} Effect */
/** @typedef {{gives: string, ranks?: number[], gives_by_rank?: string[]}} Ranked */

/**
 * What goes with a query.
 * @typedef {object} Call
 * @property {Blob | undefined} [file]
 * @property {AbortSignal} [signal]
 * @property {(doing: string, done: number) => void} [progress] done is from 0 to 1, or negative if unknown
 */

/** @typedef {(query: Query, call: Call) => Promise<Reply>} Engine It rejects only if it is aborted or breaks down. */

export {};
