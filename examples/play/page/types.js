// The data that the page, its worker and the sims pass to each other. This file holds only types.

/** @typedef {{ low: number, high: number }} Range */

/**
 * A `sim::Flag`.
 * @typedef {object} Flag
 * @property {string} name
 * @property {string} help
 * @property {string} placeholder Empty for a switch, "N" for a whole number.
 * @property {string} initial
 * @property {Range | null} range
 * @property {string[]} choices
 */

/**
 * A `sim::Knob`.
 * @typedef {{ name: string, range: Range, choices: string[], value: number | "default" | "unlimited" }} Knob
 */

/** @typedef {{ knobs: Knob[], code: string }} Panel */

/**
 * @typedef {object} Description
 * @property {string} about
 * @property {Flag[]} flags
 * @property {string} hint
 * @property {number} stepSeconds
 * @property {number} aspect The view's width over its height.
 * @property {boolean} takesClicks
 * @property {boolean} takesKeys
 * @property {boolean} hasDebug
 */

/** @typedef {{ name: string, about: string, flags: Flag[] }} Entry */
/** @typedef {{ sims: Entry[], behaviors: Entry[] }} Catalog */

/**
 * What the page's address asks for.
 * @typedef {object} Choice
 * @property {"sim" | "behavior"} kind
 * @property {Entry} entry
 * @property {Map<string, string>} settings A sim's flags, or a behavior's knobs.
 */

/** @typedef {{ width: number, height: number }} Size In CSS pixels. */
/** @typedef {{ list: Float32Array, size: Size, status: string, isOver: boolean }} Frame */

/**
 * From the page to the worker.
 * @typedef {{ kind: "start", program: string, args: string[], knobs: [string, number][] }
 *     | { kind: "frame", seconds: number, size: Size, debug: boolean }
 *     | { kind: "step" }
 *     | { kind: "click", x: number, y: number, size: Size }
 *     | { kind: "keys", typed: string }
 *     | { kind: "turn", name: string, value: number }} Order
 */

/**
 * From the worker to the page.
 * @typedef {{ kind: "started", description: Description, panel: Panel }
 *     | { kind: "frame", frame: Frame }
 *     | { kind: "turned", panel: Panel }
 *     | { kind: "failed", message: string }} Report
 */

export {};
