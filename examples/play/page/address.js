// The page's address holds the choice: ?sim=crowd&scene=hall, or ?behavior=flee&flee.panic_distance=6.

import { causeOf } from "./errors.js";

/** @import { Choice, Dial, Entry } from "./types.js" */

const kinds = new Map([
    ["sim", "sim"],
    ["behavior", "behavior"],
    ["behaviour", "behavior"],
]);

/**
 * The number that a knob takes for a setting's text. A choice goes by its name or its index. Throws if there is none.
 * @param {Dial} dial
 * @param {string} text
 */
export function numberFor({ name, range, choices }, text) {
    const value = choices.includes(text) ? choices.indexOf(text) : Number(text.trim() || Number.NaN);
    if (value >= range.low && value <= range.high && (choices.length === 0 || Number.isInteger(value)))
        return value;
    const wanted = choices.join(" or ") || `a number from ${range.low} to ${range.high}`;
    throw new Error(`${name} needs ${wanted}, not "${text}".`);
}

/**
 * A setting's text as the page keeps it, which is empty for a switch that is off. Throws if the entry cannot take it.
 * The sim itself judges the value of any other flag.
 * @param {Entry} entry
 * @param {string} name
 * @param {string} text
 */
function checked({ name: owner, flags, dials }, name, text) {
    const dial = dials.find((each) => each.name === name);
    const flag = flags.find((each) => each.name === name);
    if (dial) {
        const value = numberFor(dial, text);
        return dial.choices[value] ?? String(value);
    }
    if (!flag) {
        const known = [...flags, ...dials].map((each) => each.name).join(", ") || "none";
        throw new Error(`${owner} has no setting named "${name}". It has ${known}.`);
    }
    if (flag.placeholder && !text) throw new Error(`${name} needs a value.`);
    if (flag.placeholder) return text;
    if (/^(|1|on|true|yes)$/i.test(text)) return "on";
    if (/^(0|off|false|no)$/i.test(text)) return "";
    throw new Error(`${name} needs on or off, not "${text}".`);
}

/**
 * Throws if the catalog has no such entry. A setting that is wrong is left out, with a complaint.
 * @param {string} search
 * @param {Entry[]} catalog
 * @returns {{ choice: Choice, complaints: string[] }}
 */
export function readAddress(search, catalog) {
    const pairs = [...new URLSearchParams(search)];
    const named = pairs.find(([key]) => kinds.has(key));
    const [key, name] = named ?? ["sim", "flock"];
    const entry = catalog.find((each) => each.kind === kinds.get(key) && each.name === name);
    if (!entry) throw new Error(`There is no ${kinds.get(key)} named "${name}". Choose one from the menu.`);

    /** @type {Choice} */
    const choice = { entry, settings: new Map() };
    const complaints = [];
    for (const [setting, text] of pairs.filter((pair) => pair !== named)) {
        try {
            if (choice.settings.has(setting)) throw new Error(`${setting} is given twice.`);
            const kept = checked(entry, setting, text);
            if (kept) choice.settings.set(setting, kept);
        } catch (error) {
            complaints.push(`Left out of the address: ${causeOf(error)}`);
        }
    }
    return { choice, complaints };
}

/** @param {Choice} choice */
export function addressOf({ entry, settings }) {
    return `?${new URLSearchParams([[entry.kind, entry.name], ...settings])}`;
}
