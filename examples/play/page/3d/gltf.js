// Reads a glTF or GLB file with three.js, from the user's files alone.

import { LoadingManager, MeshBasicMaterial } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { causeOf } from "../errors.js";
import { cornersOf, mostMegabytes } from "./triangles.js";

/** What is wrong with a file, in words for the user. */
class Refusal extends Error {}

/**
 * @param {File} file
 * @param {File[]} files It and all that came with it.
 */
export async function readGltf(file, files) {
    // Whatever address the file names, it gets one of the others or nothing.
    const manager = new LoadingManager().setURLModifier((address) => {
        if (address.startsWith("data:")) return address;
        const name = decodeURIComponent(address).split(/[/\\]/).at(-1);
        const part = files.find((each) => each.name === name);
        if (!part)
            throw new Refusal(`it needs ${name}. Give the two files together, or export one .glb file.`);
        if (part.size > mostMegabytes * 1e6)
            throw new Refusal(`${name} is over the limit of ${mostMegabytes} MB.`);
        return URL.createObjectURL(part);
    });
    const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
    // Without materials, no texture is looked for.
    loader.register(() => ({ name: "no_materials", loadMaterial: async () => new MeshBasicMaterial() }));

    const { scene } = await loader.parseAsync(await file.arrayBuffer(), "").catch((error) => {
        if (error instanceof Refusal) throw error;
        if (causeOf(error).includes("DRACO"))
            throw new Refusal("it is compressed with Draco. Export it without that.");
        throw new Refusal(`it is damaged, or is not glTF 2. (${causeOf(error)})`);
    });
    return scene ? cornersOf(scene) : new Float32Array();
}
