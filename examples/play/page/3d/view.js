// Shows a scene's frames in 3D with three.js. The user turns the camera, and clicks on the scenery.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Item, itemsOf } from "../draw_list.js";
import { blending, Solids, Wires } from "./batches.js";

/** @import { Drawn } from "../draw_list.js" */
/** @import { Frame, Size, Space } from "../types.js" */
/** @typedef {(THREE.Mesh | THREE.LineSegments) & { material: THREE.Material }} Sheet */

/** In pixels. A longer move of the pointer turns the camera, and is no click. */
const tremor = 6;
/** Lines that lie in a surface show in front of it. */
const behindLines = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };

/**
 * What is opaque shows only its front, so one looks through the ceiling of a room from above.
 * @param {Drawn} drawn
 * @returns {Sheet}
 */
function sheetOf(drawn) {
    const geometry = new THREE.BufferGeometry().setAttribute(
        "position",
        new THREE.BufferAttribute(drawn.numbers, 3),
    );
    const look = { color: drawn.color, ...blending(drawn) };
    if (!drawn.isFilled) return new THREE.LineSegments(geometry, new THREE.LineBasicMaterial(look));
    const side = look.transparent ? THREE.DoubleSide : THREE.FrontSide;
    return new THREE.Mesh(
        geometry,
        new THREE.MeshLambertMaterial({
            ...look,
            side,
            flatShading: true,
            forceSinglePass: true,
            ...behindLines,
        }),
    );
}

export class View {
    #scene = new THREE.Scene();
    /** It has the sim's axes. three.js has y up. */
    #world = new THREE.Group();
    #camera = new THREE.PerspectiveCamera(35);
    #renderer;
    #controls;
    /** @type {Sheet[]} */
    #scenery = [];
    /** @type {Map<string, Solids | Wires>} */
    #batches = new Map();
    #space = "";

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {(positions: number[][]) => void} onPick
     */
    constructor(canvas, onPick) {
        // With the buffer kept, "Save image" gets the picture.
        this.#renderer = new THREE.WebGLRenderer({
            canvas,
            antialias: true,
            alpha: true,
            preserveDrawingBuffer: true,
        });
        const sun = new THREE.DirectionalLight(0xffffff, 1.6);
        sun.position.set(1, 3, 2);
        this.#scene.add(this.#world, sun, new THREE.HemisphereLight(0xffffff, 0x404858, 1.5));
        this.#controls = new OrbitControls(this.#camera, canvas);
        this.#controls.zoomToCursor = true;
        this.#controls.addEventListener("change", () => this.#render());

        let start = { x: 0, y: 0 };
        canvas.addEventListener("pointerdown", ({ x, y }) => {
            start = { x, y };
        });
        canvas.addEventListener("pointerup", ({ x, y, button }) => {
            if (button !== 0 || Math.hypot(x - start.x, y - start.y) > tremor) return;
            const { left, top, width, height } = canvas.getBoundingClientRect();
            const positions = this.#pick(
                new THREE.Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height),
            );
            if (positions.length > 0) onPick(positions);
        });
    }

    /**
     * Starts a run. The camera stays where the user left it if the space is the same as before.
     * @param {Space} space
     * @param {Size} size
     */
    set(space, size) {
        this.#setScenery([]);
        if (this.#space === JSON.stringify(space)) return;
        this.#space = JSON.stringify(space);
        this.#world.rotation.x = space.yUp ? 0 : -Math.PI / 2;
        this.#world.updateMatrixWorld();
        const box = new THREE.Box3()
            .setFromArray([...space.low, ...space.high])
            .applyMatrix4(this.#world.matrixWorld);
        const middle = box.getCenter(this.#controls.target);
        const back = new THREE.Vector3().setFromSphericalCoords(
            1,
            Math.max(Math.PI / 2 - space.above, 0.001),
            space.aside,
        );

        // As far back as it takes to see all corners.
        const toCamera = new THREE.Matrix4().lookAt(back, new THREE.Vector3(), this.#camera.up).invert();
        const slope = 0.96 * Math.tan(THREE.MathUtils.degToRad(this.#camera.fov / 2));
        const distances = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
            const signs = new THREE.Vector3(bits & 1, (bits >> 1) & 1, bits >> 2).subScalar(0.5);
            const { x, y, z } = box.getSize(new THREE.Vector3()).multiply(signs).applyMatrix4(toCamera);
            return z + Math.max((Math.abs(x) * size.height) / size.width, Math.abs(y)) / slope;
        });
        const distance = Math.max(...distances);
        this.#camera.position.copy(middle).addScaledVector(back, distance);
        this.#camera.far = 20 * distance;
        this.#controls.minDistance = distance / 200;
        this.#controls.maxDistance = 10 * distance;
        this.#controls.update();
    }

    /** @param {Frame} frame */
    show({ list, surface }) {
        const kinds = Map.groupBy(itemsOf(list), ({ item, opacity, isFilled }) =>
            item === Item.wire ? "wires" : item === Item.sheet ? "sheets" : `${item} ${opacity} ${isFilled}`,
        );
        const sheets = kinds.get("sheets");
        if (sheets) this.#setScenery(sheets.map(sheetOf));
        kinds.delete("sheets");
        for (const batch of this.#batches.values()) batch.visible = false;
        for (const [kind, all] of kinds) this.#fill(kind, all);

        const { width, height } = this.#renderer.getSize(new THREE.Vector2());
        if (
            width !== surface.width ||
            height !== surface.height ||
            this.#renderer.getPixelRatio() !== devicePixelRatio
        )
            this.#renderer.setDrawingBufferSize(surface.width, surface.height, devicePixelRatio);
        this.#camera.aspect = surface.width / surface.height;
        this.#render();
    }

    /** @param {Sheet[]} sheets */
    #setScenery(sheets) {
        for (const old of this.#scenery) {
            old.removeFromParent().geometry.dispose();
            old.material.dispose();
        }
        this.#scenery = sheets;
        for (const sheet of sheets) this.#world.add(sheet);
    }

    /**
     * @param {string} kind
     * @param {Drawn[]} all
     */
    #fill(kind, all) {
        const Batch = kind === "wires" ? Wires : Solids;
        let batch = this.#batches.get(kind);
        if (!batch || batch.capacity < Batch.needed(all)) {
            batch?.removeFromParent().dispose();
            batch = new Batch(all[0], 2 * Batch.needed(all));
            this.#batches.set(kind, batch);
            this.#world.add(batch);
        }
        batch.visible = true;
        batch.fill(all, this.#controls.getDistance() / 200);
    }

    /**
     * Where the scenery is at a point of the screen, from the front to the first triangle that is opaque.
     * @param {THREE.Vector2} point
     */
    #pick(point) {
        const ray = new THREE.Raycaster();
        ray.setFromCamera(point, this.#camera);
        const hits = ray.intersectObjects(this.#scenery.filter((sheet) => sheet instanceof THREE.Mesh));
        const opaque = hits.find(
            ({ object }) => object instanceof THREE.Mesh && !object.material.transparent,
        );
        return hits
            .filter((hit) => !opaque || hit.distance <= opaque.distance * 1.0001)
            .map((hit) => this.#world.worldToLocal(hit.point).toArray());
    }

    #render() {
        // Depth is the more exact, the farther off the near plane is.
        this.#camera.near = this.#controls.getDistance() / 50;
        this.#camera.updateProjectionMatrix();
        this.#renderer.render(this.#scene, this.#camera);
    }
}
