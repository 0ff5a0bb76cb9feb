// The lists of sims and behaviors.

import { addressOf } from "./address.js";
import { make } from "./dom.js";

/** @import { Choice, Entry } from "./types.js" */

/**
 * @param {HTMLElement} list
 * @param {Choice["kind"]} kind
 * @param {Entry[]} entries
 * @param {(address: string) => void} onChoose
 */
export function fillMenu(list, kind, entries, onChoose) {
    for (const entry of entries) {
        const link = make("a", { href: addressOf({ kind, entry, settings: new Map() }) }, entry.name);
        link.onclick = (event) => {
            if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
            event.preventDefault();
            onChoose(link.search);
        };
        list.append(make("li", {}, link));
    }
}

/**
 * @param {HTMLElement} menu
 * @param {Choice | undefined} choice
 */
export function markInMenu(menu, choice) {
    const address = choice && addressOf({ ...choice, settings: new Map() });
    for (const link of menu.querySelectorAll("a")) {
        link.ariaCurrent = link.search === address ? "page" : null;
        if (link.search === address) link.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
}
