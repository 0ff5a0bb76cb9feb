// The fields for a sim's command-line flags.

import { make } from "./dom.js";
import { makeSlider } from "./slider.js";

/** @import { Choice, Flag, Range } from "./types.js" */

/**
 * A number goes into a field for text, so that the sim gets what was typed and can say what is wrong with it.
 * @param {Flag} flag
 * @param {string | undefined} given
 * @param {(value: string) => void} onChange An empty value leaves the flag out.
 */
function makeField({ placeholder, initial, range, choices }, given, onChange) {
    if (!placeholder) {
        const box = make("input", { type: "checkbox", checked: given !== undefined });
        box.onchange = () => onChange(box.checked ? "on" : "");
        return box;
    }
    const inputMode = range && range.low >= 0 ? "decimal" : "text";
    const field =
        choices.length > 0
            ? make("select", {}, ...choices.map((choice) => new Option(choice)))
            : make("input", { type: "text", inputMode, placeholder: initial, autocomplete: "off" });
    field.value = given ?? initial;
    field.onchange = () => onChange(field.value.trim());
    return field;
}

/**
 * The sim starts again when the slider is let go.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} name
 * @param {Range} range
 */
function sliderFor(field, name, range) {
    const { track, input } = makeSlider(range);
    Object.assign(input, { id: `slider-${name}`, ariaLabel: name.replace("-", " "), value: field.value });
    input.oninput = () => Object.assign(field, { value: input.value });
    input.onchange = () => field.dispatchEvent(new Event("change"));
    field.oninput = () => Object.assign(input, { value: field.value });
    return track;
}

/**
 * @param {HTMLElement} container
 * @param {Choice} choice
 * @param {(name: string, value: string) => void} onChange
 */
export function showFlags(container, { entry, settings }, onChange) {
    const rows = entry.flags.map((flag) => {
        const { name, range, help } = flag;
        const field = makeField(flag, settings.get(name), (value) => onChange(name, value));
        field.id = `flag-${name}`;
        const row = make(
            "div",
            { className: "row" },
            make("label", { htmlFor: field.id }, `--${name}`),
            field,
        );
        if (entry.takesLevel && range && range.high < 100) row.append(sliderFor(field, name, range));
        row.append(make("small", {}, help));
        return row;
    });
    if (rows.length > 0) container.append(make("fieldset", {}, make("legend", {}, "flags"), ...rows));
}
