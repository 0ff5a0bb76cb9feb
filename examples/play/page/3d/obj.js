// Reads an OBJ file with three.js, and makes up for what its loader lets through.

import { Quaternion, ShapeUtils, Vector2, Vector3 } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { checkCount, cornersOf } from "./triangles.js";

/**
 * The loader makes a fan of each face, which covers too much of a concave one.
 * @param {Float32Array} fan The face's triangles, which are replaced.
 */
function retriangulate(fan) {
    const outline = [0, 3].map((at) => new Vector3().fromArray(fan, at));
    const normal = new Vector3();
    for (let at = 6; at < fan.length; at += 9) outline.push(new Vector3().fromArray(fan, at));
    const spokes = outline.map((corner) => corner.clone().sub(outline[0]));
    const parts = spokes.slice(2).map((spoke, i) => spokes[i + 1].clone().cross(spoke));
    for (const part of parts) normal.add(part);
    if (!parts.some((part) => part.dot(normal) < 0)) return;

    const layFlat = new Quaternion().setFromUnitVectors(normal.normalize(), new Vector3(0, 0, 1));
    const flat = spokes.map((spoke) => new Vector2().copy(spoke.applyQuaternion(layFlat)));
    // Corners in a line give fewer triangles. The rest of the fan shrinks to a point.
    const corners = ShapeUtils.triangulateShape(flat, []).flat();
    for (let i = 0; i < fan.length / 3; ++i) outline[corners[i] ?? 0].toArray(fan, 3 * i);
}

/** @param {string} text */
export function readObj(text) {
    if (text.includes("\0")) throw new Error("it is not UTF-8 text.");
    // The loader gets only vertices and faces. One loose edge would make it drop an object's faces.
    /** @type {string[]} */
    const kept = [];
    /** @type {number[]} */
    const faceSizes = [];
    let triangles = 0;
    for (const [line, keyword, rest] of text
        .replace(/\\[ \t]*(\r\n?|\n)/g, " ")
        .matchAll(/^[ \t]*([vf])[ \t]([^#\r\n]*)/gm)) {
        const fields = rest.trim().split(/\s+/);
        const numbers = keyword === "v" ? fields : fields.map((field) => field.split("/")[0]);
        if (fields.length < 3 || !numbers.every((number) => number && Number.isFinite(Number(number))))
            throw new Error(`"${line.trim().slice(0, 60)}" needs three or more numbers.`);
        kept.push(`${keyword} ${(keyword === "v" ? numbers.slice(0, 3) : numbers).join(" ")}`);
        if (keyword === "v") continue;
        faceSizes.push(fields.length - 2);
        triangles += fields.length - 2;
        checkCount(triangles);
    }

    const corners = cornersOf(new OBJLoader().parse(kept.join("\n")));
    let first = 0;
    for (const size of faceSizes) {
        if (size > 1) retriangulate(corners.subarray(9 * first, 9 * (first + size)));
        first += size;
    }
    return corners;
}
