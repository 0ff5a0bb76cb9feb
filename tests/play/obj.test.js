// The playground's OBJ reader, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readObj } from "../../examples/play/page/3d/obj.js";
import { objOf, platform } from "./levels.js";

test("an OBJ file as people save it reads the same as a clean one", () => {
    const clean = objOf(platform);
    for (const text of [
        clean.replaceAll("\n", "\r\n"),
        clean.replaceAll("\n", "\r"),
        clean.replaceAll(" ", " \t"),
        clean.replaceAll("\n", " # a note\n\n  "),
        clean.replace("f 1 2", "f 1 \\\r\n2"),
        clean.replace("f 1 2 3 4", "vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 4"),
        clean.replace("f 1 2 3 4", "f -12 -11 -10 -9"),
        clean.replace("f 9", "l 1 2\no platform\nusemtl stone\ns off\nf 9"),
        clean.replaceAll(/^v .*/gm, "$& 0.5 0.5 0.5"),
    ]) {
        assert.deepEqual(readObj(text), readObj(clean));
    }
    assert.equal(readObj(clean).length, 9 * 12);
});

test("a concave face covers only itself, and keeps its front", () => {
    const outline = [
        [2, 1],
        [1, 1],
        [1, 2],
        [0, 2],
        [0, 0],
        [2, 0],
    ];
    for (const sign of [1, -1]) {
        const corners = readObj(`${outline.map(([x, z]) => `v ${x} 0 ${sign * z}\n`).join("")}f 1 2 3 4 5 6`);
        let area = 0;
        for (let at = 0; at < corners.length; at += 9) {
            const [ax, , az, bx, , bz, cx, , cz] = corners.subarray(at);
            const part = (sign * ((bx - ax) * (cz - az) - (bz - az) * (cx - ax))) / 2;
            assert.ok(part >= 0);
            area += part;
        }
        assert.equal(area, 3);
    }
});
