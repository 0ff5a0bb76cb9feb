// Keeps one worker, and asks it for a frame whenever there is something new to see.

import { numberFor } from "./address.js";

/** @import { Choice, Order, Report, Surface } from "./types.js" */

/** After a longer wait, as in a hidden tab, the sim goes on from where it was. */
const longestWaitSeconds = 0.1;

/**
 * @param {Choice} choice
 * @returns {Extract<Order, { kind: "start" }>}
 */
function startOf({ entry, settings }) {
    const knobs = entry.dials.flatMap((dial) => {
        const text = settings.get(dial.name);
        return text ? [/** @type {[string, number]} */ ([dial.name, numberFor(dial, text)])] : [];
    });
    if (entry.kind === "behavior")
        return { kind: "start", program: "gallery", args: ["--behavior", entry.name], knobs };
    const args = entry.flags
        .filter(({ name }) => settings.has(name))
        .map(({ name, placeholder }) => (placeholder ? `--${name}=${settings.get(name)}` : `--${name}`));
    return { kind: "start", program: entry.name, args, knobs };
}

export class Player {
    paused = false;
    debug = false;
    /** @type {Surface | undefined} No frames come without one. Each start takes it away. */
    surface;

    /** @type {Worker | undefined} */
    #worker;
    /** The one that the worker has loaded, and can start again without the network. */
    #program = "";
    /** @type {"idle" | "loading" | "ready" | "drawing"} */
    #state = "idle";
    #repeats = false;
    #isOver = false;
    #isStale = false;
    #lastFrameTime = 0;
    #onReport;

    /** @param {(report: Report) => void} onReport */
    constructor(onReport) {
        this.#onReport = onReport;
        requestAnimationFrame(this.#tick);
    }

    /**
     * @param {Choice} choice
     * @param {Float32Array | undefined} corners Those of the user's level.
     */
    start(choice, corners) {
        const order = startOf(choice);
        this.stop();
        if (order.program !== this.#program) this.#endWorker();
        this.#worker ??= this.#newWorker();
        this.#state = "loading";
        this.#isOver = false;
        this.#program = order.program;
        this.send({ ...order, corners });
    }

    /** Nothing more is reported of the present run. */
    stop() {
        // A start can take long, as for a bake, and only the worker's end cuts it short.
        if (this.#state === "loading") this.#endWorker();
        this.#state = "idle";
        this.surface = undefined;
    }

    /** @param {Order} order */
    send(order) {
        if (this.#state !== "idle") this.#worker?.postMessage(order);
        this.redraw();
    }

    redraw() {
        this.#isStale = true;
    }

    #newWorker() {
        const worker = new Worker("worker.js", { type: "module" });
        /** @param {Report} report */
        const receive = (report) => worker === this.#worker && this.#receive(report);
        worker.onmessage = (/** @type {MessageEvent<Report>} */ event) => receive(event.data);
        worker.onerror = () =>
            receive({ kind: "failed", message: "The page's worker.js could not be run.", isLoaded: false });
        return worker;
    }

    #endWorker() {
        this.#worker?.terminate();
        this.#worker = undefined;
    }

    /** @param {Report} report */
    #receive(report) {
        const isOfRun = report.kind === "frame" || report.kind === "panel";
        if (this.#state === "idle" || (this.#state === "loading" && isOfRun)) return;
        if (report.kind === "failed") this.#state = "idle";
        if (report.kind === "failed" && !report.isLoaded) this.#endWorker();
        if (report.kind === "started" || report.kind === "frame") this.#state = "ready";
        if (report.kind === "started") this.#repeats = report.description.repeats;
        if (report.kind === "frame") this.#isOver = report.frame.isOver;
        this.#onReport(report);
    }

    /** @param {number} time */
    #tick = (time) => {
        requestAnimationFrame(this.#tick);
        if (this.#state === "drawing") return;
        const waited = Math.min((time - this.#lastFrameTime) / 1000, longestWaitSeconds);
        this.#lastFrameTime = time;
        const isMoving = !this.paused && (this.#repeats || !this.#isOver);
        if (this.#state !== "ready" || !this.surface || !(isMoving || this.#isStale)) return;
        this.send({
            kind: "frame",
            seconds: isMoving ? waited : 0,
            surface: this.surface,
            debug: this.debug,
        });
        this.#state = "drawing";
        this.#isStale = false;
    };
}
