// Small levels as files, for the tests.

/** A floor of 20 by 20, with a platform of 6 by 6 in its middle that is 0.7 high. It has 12 triangles. */
export const platform = {
    vertices: [
        [10, 0],
        [3, 0],
        [3, 0.7],
    ].flatMap(([half, y]) => [
        [-half, y, -half],
        [-half, y, half],
        [half, y, half],
        [half, y, -half],
    ]),
    quads: [
        [0, 1, 2, 3],
        [8, 9, 10, 11],
        ...[0, 1, 2, 3].map((i) => [4 + i, 4 + ((i + 1) % 4), 8 + ((i + 1) % 4), 8 + i]),
    ],
};

export const objOf = ({ vertices, quads }) =>
    [
        ...vertices.map((vertex) => `v ${vertex.join(" ")}`),
        ...quads.map((quad) => `f ${quad.map((i) => i + 1).join(" ")}`),
    ].join("\n");

/** The JSON and its buffer. The mesh is mirrored by its node, and has a texture that is missing. */
export function gltfOf({ vertices, quads }, uri) {
    const positions = Buffer.from(new Float32Array(vertices.flat()).buffer);
    const indices = Buffer.from(new Uint32Array(quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])).buffer);
    const buffer = Buffer.concat([positions, indices]);
    const json = {
        asset: { version: "2.0" },
        scenes: [{ nodes: [0] }],
        nodes: [{ mesh: 0, scale: [-1, 1, 1] }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
        materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
        textures: [{ source: 0 }],
        images: [{ uri: "textures/stone.png" }],
        accessors: [
            {
                bufferView: 0,
                componentType: 5126,
                type: "VEC3",
                count: vertices.length,
                min: [-10, 0, -10],
                max: [10, 1, 10],
            },
            { bufferView: 1, componentType: 5125, type: "SCALAR", count: 6 * quads.length },
        ],
        bufferViews: [
            { buffer: 0, byteLength: positions.length },
            { buffer: 0, byteOffset: positions.length, byteLength: indices.length },
        ],
        buffers: [
            {
                byteLength: buffer.length,
                uri:
                    uri === "data:"
                        ? `data:application/octet-stream;base64,${buffer.toString("base64")}`
                        : uri,
            },
        ],
    };
    return { json, buffer };
}

export function glbOf(level) {
    const { json, buffer } = gltfOf(level);
    const text = JSON.stringify(json);
    const padded = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
    const number = (value) => Buffer.from(new Uint32Array([value]).buffer);
    const chunks = Buffer.concat([
        number(padded.length),
        Buffer.from("JSON"),
        padded,
        number(buffer.length),
        Buffer.from("BIN\0"),
        buffer,
    ]);
    return Buffer.concat([Buffer.from("glTF"), number(2), number(12 + chunks.length), chunks]);
}
