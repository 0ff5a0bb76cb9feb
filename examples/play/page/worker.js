// Runs one sim away from the page's thread, as often as it is started.

import { causeOf } from "./errors.js";
import { startSim } from "./sim.js";

/** @import { Program } from "./sim.js" */
/** @import { Order, Report } from "./types.js" */
/** @typedef {Awaited<ReturnType<typeof startSim>>} Sim */

const longestFrameSeconds = 1 / 30;
/** From the end of a scene that repeats to its start. */
const restSeconds = 1;

/** @type {Program | undefined} */
let loaded;
/** @type {Sim | undefined} */
let running;
let stepsOwed = 0;
let rested = 0;

/** @param {Report} report */
function send(report) {
    self.postMessage(report);
}

/**
 * @param {string} program
 * @returns {Promise<Program>}
 */
async function load(program) {
    const path = `sims/${program}`;
    const response = await fetch(`${path}.wasm`);
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${path}.wasm`);
    const wasmBinary = await response.arrayBuffer();
    if (!WebAssembly.validate(wasmBinary)) {
        throw new Error(`${path}.wasm is damaged, or this browser has no WebAssembly SIMD`);
    }
    return { script: await import(`./${path}.js`), wasmBinary };
}

/** @param {Extract<Order, { kind: "start" }>} order */
async function start({ program, args, knobs, corners }) {
    running = undefined;
    loaded ??= await load(program);
    running = await startSim(loaded, args, {
        corners,
        onProgress: (share) => send({ kind: "progress", share }),
        onDownload: (bytes) => send({ kind: "download", bytes }),
    });
    for (const [name, value] of knobs) running.turn(name, value);
    send({ kind: "started", description: running.description, panel: running.panel() });
}

/**
 * Lost time is never made up: a sim that cannot keep pace slows down, and still answers.
 * @param {Sim} sim
 * @param {number} seconds
 */
function play(sim, seconds) {
    rested = sim.isOver() ? rested + seconds : 0;
    if (sim.description.repeats && rested > restSeconds) sim.repeat();
    const giveUp = performance.now() + 1000 * longestFrameSeconds;
    stepsOwed = sim.isOver() ? 0 : stepsOwed + seconds / sim.description.stepSeconds;
    // Rounding keeps a screen that runs at the sim's own rate from getting no step, and then two.
    while (seconds > 0 && stepsOwed >= 0.5 && !sim.isOver()) {
        sim.step();
        stepsOwed = performance.now() < giveUp ? stepsOwed - 1 : 0;
    }
}

/**
 * @param {Sim} sim
 * @param {Exclude<Order, { kind: "start" }>} order
 */
function obey(sim, order) {
    if (order.kind === "frame") {
        const { seconds, surface, debug } = order;
        play(sim, seconds);
        send({ kind: "frame", frame: { list: sim.draw(surface, debug), surface, ...sim.state() } });
    } else if (order.kind === "step") {
        if (!sim.isOver()) sim.step();
    } else if (order.kind === "download") {
        sim.download();
    } else if (order.kind === "turn") {
        sim.turn(order.name, order.value);
        send({ kind: "panel", panel: sim.panel() });
    } else {
        sim.take(order);
        // Where things now are decides which knobs have an effect.
        if (order.kind === "drag" && order.phase === "ends") send({ kind: "panel", panel: sim.panel() });
    }
}

/** @param {Order} order */
async function receive(order) {
    try {
        if (order.kind === "start") await start(order);
        else if (running) obey(running, order);
    } catch (error) {
        const message = `The sim ${running ? "stopped" : "could not start"}: ${causeOf(error)}`;
        running = undefined;
        send({ kind: "failed", message, isLoaded: loaded !== undefined });
    }
}

// Orders that come while the sim loads wait for it.
let queue = Promise.resolve();
self.addEventListener("message", (/** @type {MessageEvent<Order>} */ { data }) => {
    queue = queue.then(() => receive(data));
});
