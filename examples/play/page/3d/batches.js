// What moves in a 3D scene. All of a kind are drawn in one call, from buffers that last from frame to frame.

import * as THREE from "three";
import { Item } from "../draw_list.js";

/** @import { Drawn } from "../draw_list.js" */

/** Each reaches 1 from its middle. */
const geometries = new Map(
    /** @type {[number, THREE.BufferGeometry][]} */ ([
        [Item.ball, new THREE.SphereGeometry(1, 20, 12)],
        [Item.block, new THREE.BoxGeometry(2, 2, 2)],
        [Item.rod, new THREE.CylinderGeometry(1, 1, 2, 14)],
        [Item.cone, new THREE.ConeGeometry(1, 2, 7)],
    ]),
);
const ownAxis = new THREE.Vector3(0, 1, 0);

/** @param {Pick<Drawn, "opacity">} drawn */
export const blending = ({ opacity }) => ({ opacity, transparent: opacity < 1, depthWrite: opacity === 1 });

/** Balls, blocks, rods or cones of one opacity. */
export class Solids extends THREE.InstancedMesh {
    /**
     * @param {Drawn} first
     * @param {number} capacity
     */
    constructor(first, capacity) {
        // An outline, such as a range of sight, becomes a faint shell.
        const material = new THREE.MeshLambertMaterial(blending(first.isFilled ? first : { opacity: 0.15 }));
        super(geometries.get(first.item), material, capacity);
        this.capacity = capacity;
        this.frustumCulled = false;
    }

    /**
     * @param {Drawn[]} all
     * @param {number} leastSize A cone that flies is never drawn smaller, so that a ship in a wide space is more than a speck.
     */
    fill(all, leastSize) {
        const part = new THREE.Object3D();
        const axis = new THREE.Vector3();
        const tint = new THREE.Color();
        for (const [i, { item, color, numbers }] of all.entries()) {
            part.position.fromArray(numbers);
            part.quaternion.setFromUnitVectors(ownAxis, axis.fromArray(numbers, 3));
            part.scale.fromArray(numbers, 6);
            if (item === Item.cone && part.scale.y > part.scale.x)
                part.scale.multiplyScalar(Math.max(leastSize / part.scale.y, 1));
            part.updateMatrix();
            this.setMatrixAt(i, part.matrix);
            this.setColorAt(i, tint.setHex(color));
        }
        this.count = all.length;
        this.instanceMatrix.needsUpdate = true;
        if (this.instanceColor) this.instanceColor.needsUpdate = true;
    }

    /** @param {Drawn[]} all */
    static needed = (all) => all.length;
}

/** Wires of any color and opacity. */
export class Wires extends THREE.LineSegments {
    /**
     * @param {Drawn} _first
     * @param {number} capacity In ends of lines.
     */
    constructor(_first, capacity) {
        super(
            new THREE.BufferGeometry(),
            new THREE.LineBasicMaterial({ vertexColors: true, transparent: true }),
        );
        this.geometry.setAttribute("position", new THREE.Float32BufferAttribute(3 * capacity, 3));
        this.geometry.setAttribute("color", new THREE.Float32BufferAttribute(4 * capacity, 4));
        this.capacity = capacity;
        this.frustumCulled = false;
    }

    /** @param {Drawn[]} all */
    fill(all) {
        const { position, color } = this.geometry.attributes;
        const tint = new THREE.Color();
        let count = 0;
        for (const wire of all) {
            const { r, g, b } = tint.setHex(wire.color);
            for (let at = 0; at + 3 < wire.numbers.length; at += 3) {
                position.array.set(wire.numbers.subarray(at, at + 6), 3 * count);
                color.setXYZW(count++, r, g, b, wire.opacity);
                color.setXYZW(count++, r, g, b, wire.opacity);
            }
        }
        this.geometry.setDrawRange(0, count);
        position.needsUpdate = color.needsUpdate = true;
    }

    dispose() {
        this.geometry.dispose();
    }

    /** @param {Drawn[]} all */
    static needed = (all) => all.reduce((sum, { numbers }) => sum + (2 * numbers.length) / 3, 0);
}
