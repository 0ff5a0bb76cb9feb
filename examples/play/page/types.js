// The data that the page, its workers and the sims pass to each other. This file holds only types.

/** @typedef {{ low: number, high: number }} Range */
/** @typedef {number | "unlimited" | null} Value Null stands for none. */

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

/** @typedef {{ name: string, range: Range, choices: string[], value: Value, whyOff: string }} Knob A `sim::Knob`. */
/** @typedef {{ knobs: Knob[], code: string }} Panel */
/** @typedef {{ key: string, action: string }} Control A `sim::Control`. */
/** @typedef {{ color: number | null, text: string }} Meaning A `sim::Meaning`. */
/** @typedef {{ low: number[], high: number[], aside: number, above: number, yUp: boolean }} Space A `sim::Space`. */

/**
 * What stays the same while a sim runs.
 * @typedef {object} Description
 * @property {string} about
 * @property {Flag[]} flags
 * @property {Control[]} controls
 * @property {number} stepSeconds
 * @property {number} aspect The view's width over its height.
 * @property {Space | null} space
 * @property {boolean} repeats
 * @property {boolean} hasDebug
 */

/**
 * What may change in each frame.
 * @typedef {object} State
 * @property {string} status
 * @property {boolean} isOver
 * @property {Meaning[]} legend
 * @property {Value[]} defaults For each knob, what the library would choose.
 */

/** @typedef {{ name: string, range: Range, choices: string[], help: string, unit: string }} Dial A knob in the catalog. */

/**
 * @typedef {object} Entry
 * @property {"sim" | "behavior"} kind
 * @property {string} name
 * @property {string} group Its heading in the menu.
 * @property {string} about
 * @property {string} manual The address of its part of the manual.
 * @property {Flag[]} flags
 * @property {Dial[]} dials
 * @property {boolean} takesLevel
 */

/**
 * What the page's address asks for.
 * @typedef {object} Choice
 * @property {Entry} entry
 * @property {Map<string, string>} settings A sim's flags, or a behavior's knobs.
 */

/** @typedef {{ width: number, height: number }} Size In CSS pixels. */
/** @typedef {Size & { in3d: boolean }} Surface What frames are drawn for. */
/** @typedef {State & { list: Float32Array, surface: Surface }} Frame */

/**
 * What the user does in a scene.
 * @typedef {{ kind: "click", x: number, y: number, size: Size }
 *     | { kind: "drag", phase: "begins" | "goesOn" | "ends", x: number, y: number, size: Size }
 *     | { kind: "pick", positions: number[][] }
 *     | { kind: "letter", letter: string }
 *     | { kind: "stick", x: number, y: number }} Input
 */

/**
 * From the page to the worker.
 * @typedef {{ kind: "start", program: string, args: string[], knobs: [string, number][], corners?: Float32Array }
 *     | { kind: "frame", seconds: number, surface: Surface, debug: boolean }
 *     | { kind: "step" }
 *     | { kind: "turn", name: string, value: number }
 *     | { kind: "download" }
 *     | Input} Order
 */

/**
 * From the worker to the page.
 * @typedef {{ kind: "progress", share: number }
 *     | { kind: "started", description: Description, panel: Panel }
 *     | { kind: "frame", frame: Frame }
 *     | { kind: "panel", panel: Panel }
 *     | { kind: "download", bytes: Uint8Array<ArrayBuffer> }
 *     | { kind: "failed", message: string, isLoaded: boolean }} Report
 */

export {};
