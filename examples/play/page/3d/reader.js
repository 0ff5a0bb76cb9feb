// A worker that turns the user's files into triangles. It answers with a `Level`, or with a message.

import { Box3, Vector3 } from "three";
import { causeOf } from "../errors.js";
import { readGltf } from "./gltf.js";
import { readObj } from "./obj.js";
import { mostMegabytes } from "./triangles.js";

/** @param {File[]} files */
async function read(files) {
    const levels = files.filter(({ name }) => /\.(obj|gltf|glb)$/i.test(name));
    if (levels.length > 1)
        return `Give one level at a time, and not ${levels[0].name} with ${levels[1].name}.`;
    if (levels.length === 0) return `${files[0].name} is no .obj, .gltf or .glb file.`;
    const [file] = levels;
    try {
        if (file.size > mostMegabytes * 1e6) throw new Error(`it is over the limit of ${mostMegabytes} MB.`);
        const corners = /\.obj$/i.test(file.name) ? readObj(await file.text()) : await readGltf(file, files);
        if (corners.length === 0) throw new Error("it has no triangles.");
        const bad = corners.findIndex((number) => !Number.isFinite(number));
        if (bad >= 0)
            throw new Error(
                `a corner of its triangle ${Math.floor(bad / 9) + 1} is missing, or is no number.`,
            );
        return {
            name: file.name,
            corners,
            size: new Box3().setFromArray(corners).getSize(new Vector3()).toArray(),
        };
    } catch (error) {
        return `${file.name} could not be read: ${causeOf(error)}`;
    }
}

self.addEventListener("message", async (/** @type {MessageEvent<File[]>} */ { data }) => {
    self.postMessage(await read(data));
});
