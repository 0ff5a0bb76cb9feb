// Runs one sim away from the page's thread. Ending the worker frees all that the sim holds.

import { startSim } from "./sim.js";

/** @import { Order, Report } from "./types.js" */
/** @typedef {Awaited<ReturnType<typeof startSim>>} Sim */

const longestFrameSeconds = 1 / 30;

/** @type {Sim | undefined} */
let running;
let stepsOwed = 0;

/** @param {Report} report */
function send(report) {
    self.postMessage(report);
}

/** @param {Extract<Order, { kind: "start" }>} order */
async function start({ program, args, knobs }) {
    const path = `sims/${program}`;
    const response = await fetch(`${path}.wasm`);
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${path}.wasm`);
    const bytes = await response.arrayBuffer();
    if (!WebAssembly.validate(bytes)) {
        throw new Error(`${path}.wasm is damaged, or this browser has no WebAssembly SIMD`);
    }
    running = await startSim(`./${path}.js`, bytes, args);
    for (const [name, value] of knobs) running.turn(name, value);
    send({ kind: "started", description: running.description, panel: running.panel() });
}

/**
 * Lost time is never made up: a sim that cannot keep pace slows down, and still answers.
 * @param {Sim} sim
 * @param {number} seconds
 */
function play(sim, seconds) {
    const giveUp = performance.now() + 1000 * longestFrameSeconds;
    stepsOwed += seconds / sim.description.stepSeconds;
    // Rounding keeps a screen that runs at the sim's own rate from getting no step, and then two.
    while (seconds > 0 && stepsOwed >= 0.5 && !sim.isOver()) {
        sim.step();
        stepsOwed = performance.now() < giveUp ? stepsOwed - 1 : 0;
    }
}

/**
 * @param {Sim} sim
 * @param {Order} order
 */
function obey(sim, order) {
    if (order.kind === "frame") {
        const { seconds, size, debug } = order;
        play(sim, seconds);
        const frame = { list: sim.draw(size, debug), size, status: sim.status(), isOver: sim.isOver() };
        send({ kind: "frame", frame });
    } else if (order.kind === "step") {
        if (!sim.isOver()) sim.step();
    } else if (order.kind === "click") {
        sim.click(order.x, order.y, order.size);
    } else if (order.kind === "keys") {
        sim.keys(order.typed);
    } else if (order.kind === "turn") {
        sim.turn(order.name, order.value);
        send({ kind: "turned", panel: sim.panel() });
    }
}

/** @param {Order} order */
async function receive(order) {
    try {
        if (order.kind === "start") await start(order);
        else if (running) obey(running, order);
    } catch (error) {
        const cause = error instanceof Error ? error.message : String(error);
        send({ kind: "failed", message: `The sim ${running ? "stopped" : "could not start"}: ${cause}` });
    }
}

// Orders that come while the sim loads wait for it.
let queue = Promise.resolve();
self.addEventListener("message", (/** @type {MessageEvent<Order>} */ { data }) => {
    queue = queue.then(() => receive(data));
});
