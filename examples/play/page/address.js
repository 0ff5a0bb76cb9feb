// The page's address holds the choice: ?sim=crowd&scene=hall, or ?behavior=flee&flee.panic_distance=6.

/** @import { Catalog, Choice } from "./types.js" */

/**
 * Throws if the address names what the catalog does not have.
 * @param {string} search
 * @param {Catalog} catalog
 * @returns {Choice}
 */
export function readAddress(search, catalog) {
    const settings = new Map(new URLSearchParams(search));
    const kind = settings.has("behavior") ? "behavior" : "sim";
    const name = settings.get(kind) ?? "flock";
    settings.delete(kind);
    const entry = (kind === "sim" ? catalog.sims : catalog.behaviors).find((each) => each.name === name);
    if (!entry) throw new Error(`There is no ${kind} named "${name}". Choose one from the list.`);
    return { kind, entry, settings };
}

/** @param {Choice} choice */
export function addressOf({ kind, entry, settings }) {
    return `?${new URLSearchParams([[kind, entry.name], ...settings])}`;
}
