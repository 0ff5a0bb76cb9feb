// The C++ below a behavior. It keeps the line that changed last in view.

import { find, make } from "./dom.js";

const code = find("code", HTMLElement);
const scroller = find("scroller", HTMLElement);
const changedLine = find("changed", HTMLElement);
const copyButton = find("copy", HTMLButtonElement);

/**
 * @param {string} text
 * @param {string} knob The name of the one that was turned last, if any.
 */
export function showCode(text, knob) {
    // Writing the same text again would drop the user's selection.
    if (code.textContent === text) return;
    const before = code.textContent ?? "";
    const old = new Set(before.split(/^/m));
    const lines = text.split(/^/m).map((line) => make(before && !old.has(line) ? "mark" : "span", {}, line));
    code.replaceChildren(...lines);
    copyButton.textContent = "Copy";

    // Several lines are new when a call has to be broken up.
    const marks = [...code.querySelectorAll("mark")];
    const mark = marks.find((line) => line.textContent?.includes(`.${knob.split(".").at(-1)} =`)) ?? marks[0];
    changedLine.textContent = mark?.textContent?.trim() ?? "";
    if (mark) scroller.scrollTop = mark.offsetTop - (scroller.clientHeight - mark.offsetHeight) / 2;
}

copyButton.onclick = async () => {
    try {
        await navigator.clipboard.writeText(code.textContent ?? "");
        copyButton.textContent = "Copied";
    } catch {
        // A page that is not served by HTTPS or from localhost has no clipboard.
        getSelection()?.selectAllChildren(code);
        copyButton.textContent = "Selected: copy it by hand";
    }
};
