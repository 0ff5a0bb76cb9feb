// The menu of sims and behaviors, and its search.

import { addressOf } from "./address.js";
import { find, make } from "./dom.js";

/** @import { Entry } from "./types.js" */

const lists = find("lists", HTMLDetailsElement);
const search = find("search", HTMLInputElement);
/** In a narrow window the lists are folded away above the scene. */
const narrow = matchMedia("(width < 60rem)");

/** @type {Map<Entry, HTMLAnchorElement>} */
const links = new Map();

/** Hides the entries that lack a word of the search. Returns the best of the others. */
function filter() {
    const query = search.value.trim().toLowerCase();
    const words = query.split(/[\s_]+/);
    const found = [...links.keys()].filter(({ name, group, about }) =>
        words.every((word) => `${name} ${group} ${about}`.toLowerCase().includes(word)),
    );
    for (const [entry, link] of links) link.hidden = !found.includes(entry);
    find("nothing", HTMLElement).hidden = found.length > 0;
    const name = words.join("_");
    return (
        found.findLast((each) => each.name === name) ??
        found.find((each) => each.name.includes(name)) ??
        found[0]
    );
}

/**
 * @param {Entry[]} catalog
 * @param {(address: string) => void} onChoose
 */
export function fillMenu(catalog, onChoose) {
    for (const [group, entries] of Map.groupBy(catalog, (entry) => entry.group)) {
        const list = make("ul", {});
        for (const entry of entries) {
            const link = make(
                "a",
                { href: addressOf({ entry, settings: new Map() }), title: entry.about },
                entry.name,
            );
            link.onclick = (event) => {
                if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
                event.preventDefault();
                search.value = "";
                filter();
                onChoose(link.search);
            };
            links.set(entry, link);
            list.append(make("li", {}, link));
        }
        find(`${entries[0].kind}s`, HTMLElement).append(make("section", {}, make("h3", {}, group), list));
    }
    search.oninput = () => {
        lists.open = true;
        filter();
    };
    search.onkeydown = (event) => {
        if (event.key === "Enter" && search.value) links.get(filter())?.click();
    };
    find("skip", HTMLAnchorElement).onclick = (event) => {
        event.preventDefault();
        search.focus();
    };
    narrow.onchange = () => Object.assign(lists, { open: !narrow.matches });
}

/** @param {Entry | undefined} chosen */
export function markInMenu(chosen) {
    lists.open = !narrow.matches;
    for (const [entry, link] of links) link.ariaCurrent = entry === chosen ? "page" : null;
    const link = chosen && lists.open && links.get(chosen);
    // Not `scrollIntoView`, after which the Tab key would start from the link.
    const menu = find("menu", HTMLElement);
    if (link)
        menu.scrollTop = Math.min(
            Math.max(menu.scrollTop, link.offsetTop + 60 - menu.clientHeight),
            link.offsetTop - 120,
        );
}
