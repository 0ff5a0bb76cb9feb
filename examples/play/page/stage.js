// Where the scene is shown: on a flat canvas, or in 3D. It also takes the pointer.

import { find } from "./dom.js";
import { paint } from "./paint.js";

/** @import { View } from "./3d/view.js" */
/** @import { Description, Frame, Input, Surface } from "./types.js" */

const stage = find("stage", HTMLElement);
const canvas = find("canvas", HTMLCanvasElement);
const canvas3d = find("canvas3d", HTMLCanvasElement);

export class Stage {
    /** @type {View | undefined} */
    #view;
    #in3d = false;
    #onInput;

    /**
     * @param {(input: Input) => void} onInput
     * @param {() => void} onResize
     */
    constructor(onInput, onResize) {
        this.#onInput = onInput;
        new ResizeObserver(onResize).observe(stage);
        // Zooming can change the pixel density and leave the size as it was.
        addEventListener("resize", onResize);

        /** @param {PointerEvent} event */
        const at = (event) => {
            const { left, top, width, height } = canvas.getBoundingClientRect();
            return { x: event.x - left, y: event.y - top, size: { width, height } };
        };
        /** @type {ReturnType<typeof at> | undefined} Where the pointer is, while it drags. */
        let held;
        canvas.onclick = (event) => onInput({ kind: "click", ...at(event) });
        canvas.onpointerdown = (event) => {
            if (!stage.classList.contains("drag") || event.button !== 0 || held) return;
            canvas.setPointerCapture(event.pointerId);
            held = at(event);
            onInput({ kind: "drag", phase: "begins", ...held });
        };
        canvas.onpointermove = (event) => {
            if (!held || !event.isPrimary) return;
            held = at(event);
            onInput({ kind: "drag", phase: "goesOn", ...held });
        };
        canvas.onpointerup = canvas.onpointercancel = (event) => {
            if (!held || !event.isPrimary) return;
            onInput({ kind: "drag", phase: "ends", ...held });
            held = undefined;
        };
    }

    /** @returns {Surface} */
    get surface() {
        return {
            width: Math.max(stage.clientWidth, 1),
            height: Math.max(stage.clientHeight, 1),
            in3d: this.#in3d,
        };
    }

    /** Hides the scene until the next frame. */
    clear() {
        canvas.hidden = canvas3d.hidden = true;
    }

    /** Gets the 3D view ready. three.js is large, so only a scene that needs it loads it. Throws without WebGL. */
    async load3d() {
        const { View } = await import("./3d/view.js");
        this.#view ??= new View(canvas3d, (positions) => this.#onInput({ kind: "pick", positions }));
    }

    /**
     * A scene in 3D is shown flat unless `load3d` has worked.
     * @param {Description} description
     */
    set({ controls, aspect, space }) {
        for (const way of ["click", "drag"]) {
            stage.classList.toggle(
                way,
                controls.some(({ key }) => key === way),
            );
        }
        this.#in3d = Boolean(space && this.#view);
        stage.style.setProperty("--aspect", String(this.#in3d ? 1.25 : aspect));
        if (space) this.#view?.set(space, this.surface);
    }

    /** @param {Frame} frame */
    show(frame) {
        canvas.hidden = frame.surface.in3d;
        canvas3d.hidden = !frame.surface.in3d;
        if (frame.surface.in3d) this.#view?.show(frame);
        else paint(canvas, frame);
    }
}
