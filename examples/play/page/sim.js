// One run of a sim's WebAssembly module, with a method for each function of browser.cpp.

/** @import { Description, Input, Panel, State, Surface } from "./types.js" */

/**
 * What emscripten's script gives.
 * @typedef {object} Runtime
 * @property {(args: string[]) => void} callMain
 * @property {(name: string, result: string, types: string[], args: unknown[]) => unknown} ccall
 * @property {Float32Array} HEAPF32
 */

/**
 * A sim that has been fetched.
 * @typedef {{ script: { default: (settings: object) => Promise<Runtime> }, wasmBinary: ArrayBuffer | Uint8Array }} Program
 */

/**
 * The page's side of ../page_link.hpp.
 * @typedef {object} PageLink
 * @property {Float32Array} [corners]
 * @property {(share: number) => void} [onProgress]
 * @property {(bytes: Uint8Array<ArrayBuffer>) => void} [onDownload]
 */

const phases = { begins: 0, goesOn: 1, ends: 2 };

/**
 * Runs the sim's `main` up to `sim::run`. Throws what the sim printed if it ends before that.
 * @param {Program} program
 * @param {string[]} args
 * @param {PageLink} link
 */
export async function startSim({ script, wasmBinary }, args, link = {}) {
    /** @type {string[]} */
    const printed = [];
    /** @param {string} line */
    const print = (line) => printed.push(line);
    const { corners = [], onProgress = () => {}, onDownload } = link;
    const runtime = await script.default({
        wasmBinary,
        print,
        printErr: print,
        corners,
        onProgress,
        onDownload,
    });

    /**
     * @param {string} name
     * @param {(string | number)[]} values
     */
    function call(name, ...values) {
        const types = values.map((value) => typeof value);
        return Number(runtime.ccall(`play_${name}`, "number", types, values));
    }

    /** @param {string} name */
    const ask = (name) => JSON.parse(String(runtime.ccall(`play_${name}`, "string", [], []) || null));

    runtime.callMain(args);
    /** @type {Description | null} */
    const description = ask("describe");
    if (!description) throw new Error(printed.join("\n"));

    return {
        description,
        /** @returns {Panel} */
        panel: () => ask("panel"),
        /** @returns {State} */
        state: () => ask("state"),
        isOver: () => Boolean(call("is_over")),
        step: () => call("step"),
        repeat: () => call("repeat"),
        download: () => call("download"),
        /** @type {(name: string, value: number) => unknown} */
        turn: (name, value) => call("turn", name, value),
        /** @param {Input} input */
        take(input) {
            if (input.kind === "click") call("click", input.x, input.y, input.size.width, input.size.height);
            if (input.kind === "drag")
                call("drag", phases[input.phase], input.x, input.y, input.size.width, input.size.height);
            if (input.kind === "pick") {
                for (const position of input.positions) call("add_hit", ...position);
                call("pick");
            }
            if (input.kind === "letter") call("letter", input.letter);
            if (input.kind === "stick") call("stick", input.x, input.y);
        },
        /** @type {(surface: Surface, debug: boolean) => Float32Array} */
        draw({ width, height, in3d }, debug) {
            const length = call("draw", width, height, Number(debug), Number(in3d));
            const first = call("draw_list") / Float32Array.BYTES_PER_ELEMENT;
            return runtime.HEAPF32.slice(first, first + length);
        },
    };
}
