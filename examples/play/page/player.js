// Keeps one worker, and asks it for a frame whenever there is something new to see.

/** @import { Choice, Order, Report, Size } from "./types.js" */

/** After a longer wait, as in a hidden tab, the sim goes on from where it was. */
const longestWaitSeconds = 0.1;

export class Player {
    paused = false;
    debug = false;
    /** @type {Size} */
    size = { width: 1, height: 1 };

    /** @type {Worker | undefined} */
    #worker;
    /** @type {"loading" | "ready" | "drawing"} */
    #state = "loading";
    #isOver = false;
    #isStale = false;
    #lastFrameTime = 0;
    #onReport;

    /** @param {(report: Report) => void} onReport */
    constructor(onReport) {
        this.#onReport = onReport;
        requestAnimationFrame(this.#tick);
    }

    /** @param {Choice} choice */
    start({ kind, entry, settings }) {
        this.stop();
        const worker = new Worker("worker.js", { type: "module" });
        /** @param {Report} report */
        const receive = (report) => worker === this.#worker && this.#receive(report);
        worker.onmessage = (/** @type {MessageEvent<Report>} */ event) => receive(event.data);
        worker.onerror = () => receive({ kind: "failed", message: "The page's worker.js could not be run." });
        this.#worker = worker;

        if (kind === "behavior") {
            /** @type {[string, number][]} */
            const knobs = [...settings].map(([name, value]) => [name, Number.parseFloat(value)]);
            this.send({ kind: "start", program: "gallery", args: ["--behavior", entry.name], knobs });
        } else {
            const args = entry.flags
                .filter(({ name }) => settings.has(name))
                .map(({ name, placeholder }) =>
                    placeholder ? `--${name}=${settings.get(name)}` : `--${name}`,
                );
            this.send({ kind: "start", program: entry.name, args, knobs: [] });
        }
    }

    stop() {
        this.#worker?.terminate();
        this.#worker = undefined;
        this.#state = "loading";
        this.#isOver = false;
    }

    /** @param {Order} order */
    send(order) {
        this.#worker?.postMessage(order);
        this.redraw();
    }

    redraw() {
        this.#isStale = true;
    }

    /** @param {Report} report */
    #receive(report) {
        if (report.kind === "failed") this.stop();
        if (report.kind === "started" || report.kind === "frame") this.#state = "ready";
        if (report.kind === "frame") this.#isOver = report.frame.isOver;
        this.#onReport(report);
    }

    /** @param {number} time */
    #tick = (time) => {
        requestAnimationFrame(this.#tick);
        if (this.#state === "drawing") return;
        const waited = Math.min((time - this.#lastFrameTime) / 1000, longestWaitSeconds);
        this.#lastFrameTime = time;
        const isMoving = !this.paused && !this.#isOver;
        if (this.#state === "loading" || !(isMoving || this.#isStale)) return;
        this.send({ kind: "frame", seconds: isMoving ? waited : 0, size: this.size, debug: this.debug });
        this.#state = "drawing";
        this.#isStale = false;
    };
}
