// From a scene that three.js has loaded to a plain list of triangles.

import { InstancedMesh, Matrix4, Mesh, Vector3 } from "three";

/** @import { Object3D } from "three" */

export const mostMegabytes = 256;
const mostTriangles = 1_000_000;

/** @param {number} triangles */
export function checkCount(triangles) {
    if (triangles > mostTriangles)
        throw new Error("it is over the limit of a million triangles. C++ bakes ten times that.");
}

/** @param {Mesh} mesh */
const cornerCountOf = ({ geometry }) =>
    3 * Math.floor((geometry.index ?? geometry.attributes.position).count / 3);

/** @param {Mesh} mesh */
const copiesOf = (mesh) => (mesh instanceof InstancedMesh ? mesh.count : 1);

/**
 * The x, y and z of three corners for each triangle, in the world.
 * @param {Object3D} scene
 */
export function cornersOf(scene) {
    /** @type {Mesh[]} */
    const meshes = [];
    scene.updateMatrixWorld();
    scene.traverse(
        (object) => object instanceof Mesh && object.geometry.attributes.position && meshes.push(object),
    );
    const count = meshes.reduce((sum, mesh) => sum + cornerCountOf(mesh) * copiesOf(mesh), 0);
    checkCount(count / 3);

    const corners = new Float32Array(3 * count);
    const corner = new Vector3();
    let filled = 0;
    for (const mesh of meshes) {
        for (let copy = 0; copy < copiesOf(mesh); ++copy) {
            const matrix = new Matrix4();
            if (mesh instanceof InstancedMesh) mesh.getMatrixAt(copy, matrix);
            // A mirror would turn the triangles inside out.
            const order = matrix.premultiply(mesh.matrixWorld).determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
            for (let first = 0; first < cornerCountOf(mesh); first += 3) {
                for (const offset of order) {
                    const vertex = mesh.geometry.index?.getX(first + offset) ?? first + offset;
                    mesh.getVertexPosition(vertex, corner)
                        .applyMatrix4(matrix)
                        .toArray(corners, 3 * filled++);
                }
            }
        }
    }
    return corners;
}
