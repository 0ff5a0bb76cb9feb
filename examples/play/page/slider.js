// A slider that a finger can scroll the page from. A browser's own jumps to wherever it is touched.

import { make } from "./dom.js";

/** @import { Range } from "./types.js" */

// In pixels.
const thumbWidth = 16;
const tremor = 8;

/**
 * The input takes the keys, and the track around it takes the pointer. The input's events fire for both.
 * @param {Range} range
 */
export function makeSlider({ low, high }) {
    const step = high <= 2.5 ? "0.01" : high <= 30 ? "0.1" : "1";
    const input = make("input", { type: "range", min: String(low), max: String(high), step });
    const track = make("div", { className: "track" }, input);
    let start = { x: 0, y: 0 };
    let isHeld = false;

    /** @param {PointerEvent} event */
    const follow = (event) => {
        const { left, width } = input.getBoundingClientRect();
        input.valueAsNumber = low + ((high - low) * (event.x - left - thumbWidth / 2)) / (width - thumbWidth);
        input.dispatchEvent(new Event("input"));
    };
    track.onpointerdown = (event) => {
        if (event.button !== 0 || input.matches(":disabled")) return;
        track.setPointerCapture(event.pointerId);
        start = { x: event.x, y: event.y };
        isHeld = event.pointerType === "mouse";
        if (isHeld) follow(event);
    };
    track.onpointermove = (event) => {
        if (!track.hasPointerCapture(event.pointerId)) return;
        isHeld ||= Math.abs(event.x - start.x) > Math.max(Math.abs(event.y - start.y), tremor);
        if (isHeld) follow(event);
    };
    track.onpointerup = (event) => {
        const isTap = Math.hypot(event.x - start.x, event.y - start.y) <= tremor;
        if (!track.hasPointerCapture(event.pointerId) || !(isHeld || isTap)) return;
        follow(event);
        input.dispatchEvent(new Event("change"));
        input.focus({ preventScroll: true });
    };
    return { track, input };
}
