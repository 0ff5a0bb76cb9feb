// Draws a flat frame on a canvas.

import { cssColor } from "./dom.js";
import { Item, itemsOf } from "./draw_list.js";

/** @import { Drawn } from "./draw_list.js" */
/** @import { Frame } from "./types.js" */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Drawn} drawn
 */
function draw(pen, { item, color, opacity, isFilled, numbers }) {
    const [x, y] = numbers;
    pen[isFilled ? "fillStyle" : "strokeStyle"] = cssColor(color);
    pen.globalAlpha = opacity;
    if (item === Item.text) return pen.fillText(String.fromCodePoint(...numbers.subarray(2)), x, y);
    pen.beginPath();
    if (item === Item.circle) pen.arc(x, y, numbers[2], 0, 2 * Math.PI);
    else for (let i = 0; i < numbers.length; i += 2) pen.lineTo(numbers[i], numbers[i + 1]);
    if (item === Item.polygon) pen.closePath();
    if (isFilled) pen.fill();
    else pen.stroke();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Frame} frame
 */
export function paint(canvas, { list, surface }) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    const width = Math.round(surface.width * devicePixelRatio);
    const height = Math.round(surface.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    pen.clearRect(0, 0, width, height);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineWidth = surface.width < 600 ? 1 : 1.5;
    pen.lineJoin = "round";
    pen.font = `${Math.min(Math.max(surface.width / 68, 8), 14)}px monospace`;
    pen.textBaseline = "middle";
    for (const drawn of itemsOf(list)) draw(pen, drawn);
    pen.restore();
}
