// Draws a frame's list on a canvas. ../draw_list.hpp describes the list.

/** @import { Frame } from "./types.js" */

const Item = { clip: 0, polyline: 1, polygon: 2, circle: 3, text: 4 };
const headLength = 5;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} item
 * @param {boolean} isFilled
 * @param {Float32Array} numbers
 */
function draw(pen, item, isFilled, numbers) {
    const [x, y] = numbers;
    pen.beginPath();
    if (item === Item.clip) {
        pen.rect(x, y, numbers[2], numbers[3]);
        pen.clip();
    } else if (item === Item.text) {
        pen.fillText(String.fromCodePoint(...numbers.subarray(2)), x, y);
    } else {
        if (item === Item.circle) pen.arc(x, y, numbers[2], 0, 2 * Math.PI);
        else for (let i = 0; i < numbers.length; i += 2) pen.lineTo(numbers[i], numbers[i + 1]);
        if (item === Item.polygon) pen.closePath();
        if (isFilled) pen.fill();
        else pen.stroke();
    }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Frame} frame
 */
export function paint(canvas, { list, size }) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    const width = Math.round(size.width * devicePixelRatio);
    const height = Math.round(size.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    pen.clearRect(0, 0, width, height);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineWidth = size.width < 600 ? 1 : 1.5;
    pen.lineJoin = "round";
    pen.font = `${Math.min(Math.max(size.width / 68, 8), 14)}px monospace`;
    pen.textBaseline = "middle";
    for (let at = 0; at < list.length; ) {
        const [item, color, opacity, filled, count] = list.subarray(at, at + headLength);
        at += headLength;
        pen[filled ? "fillStyle" : "strokeStyle"] = `#${color.toString(16).padStart(6, "0")}`;
        pen.globalAlpha = opacity;
        draw(pen, item, Boolean(filled), list.subarray(at, at + count));
        at += count;
    }
    pen.restore();
}
