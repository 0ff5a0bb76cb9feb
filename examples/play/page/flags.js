// The fields for a sim's command-line flags.

import { make } from "./dom.js";

/** @import { Choice, Flag } from "./types.js" */

/**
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
    const field =
        choices.length > 0
            ? make("select", {}, ...choices.map((choice) => new Option(choice)))
            : make("input", { type: range ? "number" : "text", placeholder: initial });
    if (range)
        Object.assign(field, { min: range.low, max: range.high, step: placeholder === "N" ? 1 : "any" });
    field.value = given ?? initial;
    field.onchange = () => onChange(field.value);
    return field;
}

/**
 * @param {HTMLElement} container
 * @param {Choice} choice
 * @param {(name: string, value: string) => void} onChange
 */
export function showFlags(container, { entry, settings }, onChange) {
    const rows = entry.flags.map((flag) => {
        const field = makeField(flag, settings.get(flag.name), (value) => onChange(flag.name, value));
        field.id = `flag-${flag.name}`;
        const name = make("label", { htmlFor: field.id }, `--${flag.name}`);
        return make("div", { className: "row" }, name, field, make("small", {}, flag.help));
    });
    container.replaceChildren();
    if (rows.length > 0) container.append(make("fieldset", {}, make("legend", {}, "flags"), ...rows));
}
