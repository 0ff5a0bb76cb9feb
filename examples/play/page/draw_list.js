// Reads a frame's list. ../draw_list.hpp describes it.

export const Item = {
    polyline: 0,
    polygon: 1,
    circle: 2,
    text: 3,
    wire: 4,
    ball: 5,
    block: 6,
    rod: 7,
    cone: 8,
    sheet: 9,
};

const headLength = 5;

/** @typedef {{ item: number, color: number, opacity: number, isFilled: boolean, numbers: Float32Array }} Drawn */

/**
 * @param {Float32Array} list
 * @returns {Generator<Drawn>}
 */
export function* itemsOf(list) {
    for (let at = 0; at < list.length; at += headLength + list[at + 4]) {
        const numbers = list.subarray(at + headLength, at + headLength + list[at + 4]);
        yield {
            item: list[at],
            color: list[at + 1],
            opacity: list[at + 2],
            isFilled: list[at + 3] !== 0,
            numbers,
        };
    }
}
