// One sim's WebAssembly module, with a method for each function of browser.cpp.

/** @import { Description, Panel, Size } from "./types.js" */

/**
 * What emscripten's script gives.
 * @typedef {object} Runtime
 * @property {(args: string[]) => void} callMain
 * @property {(name: string, result: string, types: string[], args: unknown[]) => unknown} ccall
 * @property {Float32Array} HEAPF32
 */

/**
 * Runs the sim's `main` up to `sim::run`. Throws what the sim printed if it ends before that.
 * @param {string} scriptUrl
 * @param {ArrayBuffer | Uint8Array} wasmBinary
 * @param {string[]} args
 */
export async function startSim(scriptUrl, wasmBinary, args) {
    /** @type {string[]} */
    const printed = [];
    /** @param {string} line */
    const print = (line) => printed.push(line);
    /** @type {{ default: (settings: object) => Promise<Runtime> }} */
    const script = await import(scriptUrl);
    const runtime = await script.default({ wasmBinary, print, printErr: print });

    /**
     * @param {string} name
     * @param {"string" | "number"} result
     * @param {(string | number)[]} values
     */
    function call(name, result, ...values) {
        const types = values.map((value) => typeof value);
        return runtime.ccall(`play_${name}`, result, types, values);
    }

    runtime.callMain(args);
    const described = String(call("describe", "string"));
    if (!described) throw new Error(printed.join("\n"));
    /** @type {Description} */
    const description = JSON.parse(described);

    return {
        description,
        /** @returns {Panel} */
        panel: () => JSON.parse(String(call("panel", "string"))),
        status: () => String(call("status", "string")),
        isOver: () => Boolean(call("is_over", "number")),
        step: () => call("step", "number"),
        /** @type {(x: number, y: number, size: Size) => unknown} */
        click: (x, y, size) => call("click", "number", x, y, size.width, size.height),
        /** @type {(typed: string) => unknown} */
        keys: (typed) => call("keys", "number", typed),
        /** @type {(name: string, value: number) => unknown} */
        turn: (name, value) => call("turn", "number", name, value),
        /** @type {(size: Size, debug: boolean) => Float32Array} */
        draw(size, debug) {
            const length = Number(call("draw", "number", size.width, size.height, Number(debug)));
            const first = Number(call("draw_list", "number")) / Float32Array.BYTES_PER_ELEMENT;
            return runtime.HEAPF32.slice(first, first + length);
        },
    };
}
