// From the keyboard's events to the bytes that a terminal would send.

const arrows = new Map([
    ["ArrowUp", "\x1b[A"],
    ["ArrowDown", "\x1b[B"],
    ["ArrowRight", "\x1b[C"],
    ["ArrowLeft", "\x1b[D"],
]);

/**
 * Empty for a key that belongs to the browser, or to the control that has the focus.
 * @param {KeyboardEvent} event
 */
export function typedBy({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return "";
    if (target.matches("select, input:not([type=checkbox], [type=range])")) return "";
    if (key === " " && target.matches("button, [type=checkbox]")) return "";
    return arrows.get(key) ?? (/^[ -~]$/.test(key) ? key : "");
}
