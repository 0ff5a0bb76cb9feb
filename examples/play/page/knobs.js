// The sliders and menus for a behavior's knobs.

import { make } from "./dom.js";

/** @import { Knob } from "./types.js" */

/** @param {Knob} knob */
function makeInput({ range, choices }) {
    if (choices.length > 0) {
        const unset = make("option", { value: "", hidden: true }, "default");
        return make("select", {}, unset, ...choices.map((choice, i) => new Option(choice, String(i))));
    }
    const step = range.high <= 2.5 ? "0.01" : "0.1";
    return make("input", { type: "range", min: String(range.low), max: String(range.high), step });
}

/**
 * Returns the row, and a function that shows the knob's latest value in it.
 * @param {Knob} knob
 * @param {string} label
 * @param {(value: number) => void} onTurn NaN puts the knob back.
 */
function makeRow(knob, label, onTurn) {
    const input = makeInput(knob);
    const readout = make("span", { className: "value" });
    const reset = make(
        "button",
        { type: "button", className: "reset", ariaLabel: `Reset ${knob.name}` },
        "reset",
    );
    input.id = `knob-${knob.name}`;
    // The sim answers late, and must not pull a slider from under the user's hand.
    let isLeading = false;
    input.oninput = () => {
        isLeading = true;
        onTurn(Number(input.value));
    };
    reset.onclick = () => {
        isLeading = false;
        onTurn(Number.NaN);
        input.focus();
    };

    /** @type {(latest: Knob, isMoved: boolean) => void} */
    const show = ({ value, range, choices }, isMoved) => {
        const isNumber = typeof value === "number";
        const text = isNumber ? String(Number(value.toPrecision(4))) : value;
        const resting = value === "unlimited" ? range.high : (range.low + range.high) / 2;
        if (!isLeading) input.value = isNumber ? String(value) : choices.length > 0 ? "" : String(resting);
        if (choices.length === 0) readout.textContent = input.ariaValueText = text;
        input.classList.toggle("unset", !isNumber);
        reset.hidden = !isMoved;
    };
    const name = make("label", { htmlFor: input.id }, label);
    return { row: make("div", { className: "row" }, name, readout, input, reset), show };
}

/**
 * Fills the container with a group of rows for each struct of options. Returns a function that updates them.
 * @param {HTMLElement} container
 * @param {Knob[]} knobs
 * @param {(name: string, value: number) => void} onTurn
 * @returns {(latest: Knob[], moved: Map<string, string>) => void}
 */
export function showKnobs(container, knobs, onTurn) {
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map();
    const shows = knobs.map((knob) => {
        const [label, title = "arguments"] = knob.name.split(".").reverse();
        const group = groups.get(title) ?? make("fieldset", {}, make("legend", {}, title));
        const { row, show } = makeRow(knob, label, (value) => onTurn(knob.name, value));
        group.append(row);
        groups.set(title, group);
        return show;
    });
    container.replaceChildren(...groups.values());
    if (knobs.length === 0) container.append(make("p", {}, "This behavior has no options."));
    return (latest, moved) => {
        for (const [i, knob] of latest.entries()) shows[i](knob, moved.has(knob.name));
    };
}
