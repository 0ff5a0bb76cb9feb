// What the scene's colors mean.

import { cssColor, find, make } from "./dom.js";

/** @import { Meaning } from "./types.js" */

const list = find("legend", HTMLElement);
let shown = "";

/** @param {Meaning[]} legend */
export function showLegend(legend) {
    if (shown === JSON.stringify(legend)) return;
    shown = JSON.stringify(legend);
    const items = legend.map(({ color, text }) => {
        const swatch = make("span", { className: "swatch" });
        if (color !== null) swatch.style.background = cssColor(color);
        return make("li", {}, swatch, text);
    });
    list.replaceChildren(...items);
}
