// The sliders and menus for a behavior's knobs.

import { make } from "./dom.js";
import { makeSlider } from "./slider.js";

/** @import { Choice, Dial, Knob, Value } from "./types.js" */

/**
 * @param {Dial} dial
 * @param {Value} value
 */
function textOf({ choices, unit }, value) {
    if (typeof value !== "number") return value ?? "";
    return choices[value] ?? `${Number(value.toPrecision(3))} ${unit}`.trim();
}

/** @param {Dial} dial */
function makeInput({ range, choices }) {
    if (choices.length === 0) return makeSlider(range);
    const input = make("select", {}, ...choices.map((choice) => new Option(choice)));
    return { track: input, input };
}

/**
 * Returns the row, and a function that shows the knob's latest state in it.
 * @param {Dial} dial
 * @param {string} label
 * @param {(text: string) => void} onTurn An empty text puts the knob back.
 */
function makeRow(dial, label, onTurn) {
    const { track, input } = makeInput(dial);
    const readout = make("span", { className: "value" });
    const reset = make(
        "button",
        { type: "button", className: "reset", ariaLabel: `Reset ${dial.name}` },
        "reset",
    );
    const off = make("small", { className: "off", id: `off-${dial.name}` });
    const help = make("small", { id: `help-${dial.name}` }, dial.help);
    input.id = `knob-${dial.name}`;
    input.setAttribute("aria-describedby", `${off.id} ${help.id}`);
    // The sim answers late, and must not pull a slider from under the user's hand.
    let isLeading = false;
    input.oninput = () => {
        isLeading = true;
        onTurn(input.value);
    };
    reset.onclick = () => {
        isLeading = false;
        onTurn("");
        input.focus();
    };

    /** @type {(knob: Knob, byDefault: Value, isMoved: boolean) => void} */
    const show = ({ value, whyOff }, byDefault, isMoved) => {
        const inUse = value ?? byDefault;
        const text = value === null ? `default ${textOf(dial, byDefault)}` : textOf(dial, value);
        const number = typeof inUse === "number" ? inUse : dial.range.high;
        if (!isLeading) input.value = dial.choices[number] ?? String(number);
        if (dial.choices.length === 0) input.ariaValueText = text;
        readout.textContent = dial.choices.length === 0 ? text : value === null ? "default" : "";
        off.textContent = whyOff && `Off: ${whyOff}`;
        row.classList.toggle("unset", typeof value !== "number");
        reset.hidden = !isMoved;
    };
    const row = make(
        "div",
        { className: "row" },
        make("label", { htmlFor: input.id }, label),
        readout,
        track,
        reset,
        help,
        off,
    );
    return { row, show };
}

/**
 * Fills the container with a group of rows for each struct of options. Returns a function that updates them.
 * @param {HTMLElement} container
 * @param {Choice} choice
 * @param {(dial: Dial, text: string) => void} onTurn
 * @returns {(knobs: Knob[], defaults: Value[]) => void}
 */
export function showKnobs(container, { entry, settings }, onTurn) {
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map();
    const shows = entry.dials.map((dial) => {
        const [label, title = "arguments"] = dial.name.split(".").reverse();
        const group = groups.get(title) ?? make("fieldset", {}, make("legend", {}, title));
        const { row, show } = makeRow(dial, label, (text) => onTurn(dial, text));
        group.append(row);
        groups.set(title, group);
        return show;
    });
    container.append(...groups.values());
    if (entry.kind === "behavior" && groups.size === 0)
        container.append(make("p", {}, "This behavior has no options."));
    return (knobs, defaults) => {
        for (const [i, knob] of knobs.entries()) shows[i](knob, defaults[i], settings.has(knob.name));
    };
}
