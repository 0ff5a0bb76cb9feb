// The user's level: taking its files, and handing back its bake. Nothing leaves the browser.

import { find, make } from "./dom.js";

/** @typedef {{ name: string, corners: Float32Array, size: number[] }} Level */

/** A damaged glTF file can keep its loader waiting forever. */
const patienceSeconds = 60;

/** @type {Worker | undefined} */
let reader;

/**
 * Calls back when files are dropped anywhere on the page, or chosen by its button.
 * @param {(files: File[]) => void} onFiles
 */
export function takeFiles(onFiles) {
    const chooser = find("files", HTMLInputElement);
    find("open", HTMLButtonElement).onclick = () => chooser.click();
    chooser.onchange = () => {
        if (chooser.files?.length) onFiles([...chooser.files]);
        chooser.value = ""; // so that the same file can be chosen again after an edit
    };
    addEventListener("dragover", (event) => {
        if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        onFiles([...event.dataTransfer.files]);
    });
}

export const isReading = () => reader !== undefined;

/** After this, a `readLevel` that is under way never ends. */
export function stopReading() {
    reader?.terminate();
    reader = undefined;
}

/**
 * Fails with a message for the user.
 * @param {File[]} files
 * @returns {Promise<Level>}
 */
export function readLevel(files) {
    stopReading();
    const worker = new Worker("3d/reader.js", { type: "module" });
    reader = worker;
    return new Promise((resolve, reject) => {
        /** @param {Level | string} answer */
        const end = (answer) => {
            if (worker !== reader) return;
            stopReading();
            if (typeof answer === "string") reject(new Error(answer));
            else resolve(answer);
        };
        worker.onmessage = (/** @type {MessageEvent<Level | string>} */ event) => end(event.data);
        worker.onerror = () => end("The page's 3d/reader.js could not be run.");
        setTimeout(
            () => end(`${files[0].name} was not read in ${patienceSeconds} s, and may be damaged.`),
            1000 * patienceSeconds,
        );
        worker.postMessage(files);
    });
}

/**
 * @param {string} levelName
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function saveBake(levelName, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    make("a", { href, download: levelName.replace(/(\.\w+)?$/, ".bake") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 1000 * patienceSeconds);
}
