// Ties the page's controls to the player.

import { addressOf, readAddress } from "./address.js";
import { find } from "./dom.js";
import { showFlags } from "./flags.js";
import { typedBy } from "./keys.js";
import { showKnobs } from "./knobs.js";
import { fillMenu, markInMenu } from "./menu.js";
import { paint } from "./paint.js";
import { Player } from "./player.js";

/** @import { Catalog, Choice, Description, Frame, Panel, Report } from "./types.js" */

const replayDelayMs = 1000;
/** Browsers limit how often a page may change its address, and a slider moves more often than that. */
const addressDelayMs = 300;

const canvas = find("canvas", HTMLCanvasElement);
const code = find("code", HTMLElement);
const copyButton = find("copy", HTMLButtonElement);
const debugBox = find("debug", HTMLInputElement);
const message = find("message", HTMLElement);
const pauseButton = find("pause", HTMLButtonElement);
const settingsBox = find("settings", HTMLElement);
const snippet = find("snippet", HTMLElement);
const statusLine = find("status", HTMLElement);

const response = await fetch("catalog.json");
if (!response.ok) throw new Error(`the server answered ${response.status} for catalog.json`);
/** @type {Catalog} */
const catalog = await response.json();

const player = new Player(receive);
/** @type {Choice | undefined} */
let choice;
/** @type {Description | undefined} */
let description;
/** @type {ReturnType<typeof showKnobs> | undefined} */
let updateKnobs;
/** @type {number | undefined} */
let replayTimer;
/** @type {number | undefined} */
let addressTimer;

/** @param {string} text Empty for no failure. */
function showFailure(text) {
    message.textContent = text;
    canvas.classList.toggle("blank", text !== "");
    if (text) statusLine.textContent = "";
}

/** @param {boolean} paused */
function setPaused(paused) {
    player.paused = paused;
    pauseButton.textContent = paused ? "Play" : "Pause";
    window.clearTimeout(replayTimer);
    player.redraw();
}

function restart() {
    window.clearTimeout(replayTimer);
    if (choice) player.start(choice);
}

/**
 * @param {string} name
 * @param {string} value Empty to forget the setting.
 */
function remember(name, value) {
    if (!choice) return;
    if (value) choice.settings.set(name, value);
    else choice.settings.delete(name);
    const address = addressOf(choice);
    window.clearTimeout(addressTimer);
    addressTimer = window.setTimeout(() => history.replaceState(null, "", address), addressDelayMs);
}

/** @type {(name: string, value: number) => void} */
function turnKnob(name, value) {
    remember(name, Number.isNaN(value) ? "" : String(value));
    player.send({ kind: "turn", name, value });
}

/** @type {(name: string, value: string) => void} */
function changeFlag(name, value) {
    remember(name, value);
    restart();
}

/** @param {Panel} panel */
function showPanel(panel) {
    if (choice?.kind !== "behavior") return;
    updateKnobs ??= showKnobs(settingsBox, panel.knobs, turnKnob);
    updateKnobs(panel.knobs, choice.settings);
    // Writing the same text again would drop the user's selection.
    if (code.textContent === panel.code) return;
    code.textContent = panel.code;
    copyButton.textContent = "Copy";
}

/** @param {Description} started */
function showDescription(started) {
    description = started;
    showFailure("");
    find("hint", HTMLElement).textContent = [started.hint, "space pauses"].filter(Boolean).join(", ");
    debugBox.disabled = !started.hasDebug;
    canvas.classList.toggle("clickable", started.takesClicks);
    canvas.style.setProperty("--aspect", String(started.aspect));
    measureCanvas();
}

/** @param {Frame} frame */
function showFrame(frame) {
    paint(canvas, frame);
    statusLine.textContent = (frame.isOver ? "ended at " : player.paused ? "paused at " : "") + frame.status;
    // A behavior's scene lasts only seconds, so it repeats while you tune it.
    if (!frame.isOver || player.paused || choice?.kind !== "behavior") return;
    window.clearTimeout(replayTimer);
    replayTimer = window.setTimeout(restart, replayDelayMs);
}

/** @param {Report} report */
function receive(report) {
    if (report.kind === "failed") showFailure(report.message);
    if (report.kind === "started") showDescription(report.description);
    if (report.kind === "started" || report.kind === "turned") showPanel(report.panel);
    if (report.kind === "frame") showFrame(report.frame);
}

function measureCanvas() {
    const { width, height } = canvas.getBoundingClientRect();
    player.size = { width: Math.max(width, 1), height: Math.max(height, 1) };
    player.redraw();
}

function followAddress() {
    player.stop();
    window.clearTimeout(addressTimer);
    choice = description = updateKnobs = undefined;
    code.textContent = "";
    settingsBox.replaceChildren();
    find("hint", HTMLElement).textContent = "";
    canvas.width = 0;
    showFailure("");
    statusLine.textContent = "loading";
    setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
    try {
        choice = readAddress(location.search, catalog);
        showFlags(settingsBox, choice, changeFlag);
    } catch (error) {
        showFailure(error instanceof Error ? error.message : String(error));
    }
    snippet.hidden = choice?.kind !== "behavior";
    const { name = "Not found", about = "" } = choice?.entry ?? {};
    document.title = `${name} · steer playground`;
    find("name", HTMLElement).textContent = name;
    find("about", HTMLElement).textContent = about;
    markInMenu(find("menu", HTMLElement), choice);
    restart();
}

/** @param {string} address */
function go(address) {
    if (choice) history.replaceState(null, "", addressOf(choice));
    history.pushState(null, "", address);
    followAddress();
}

pauseButton.onclick = () => setPaused(!player.paused);
find("restart", HTMLButtonElement).onclick = restart;
find("step", HTMLButtonElement).onclick = () => {
    setPaused(true);
    player.send({ kind: "step" });
};
debugBox.onchange = () => {
    player.debug = debugBox.checked;
    player.redraw();
};
copyButton.onclick = async () => {
    try {
        await navigator.clipboard.writeText(code.textContent ?? "");
        copyButton.textContent = "Copied";
    } catch {
        // A page that is not served by HTTPS or from localhost has no clipboard.
        getSelection()?.selectAllChildren(code);
        copyButton.textContent = "Selected: copy it by hand";
    }
};
canvas.onclick = (/** @type {MouseEvent} */ event) =>
    player.send({ kind: "click", x: event.offsetX, y: event.offsetY, size: player.size });
document.onkeydown = (event) => {
    const typed = typedBy(event);
    if (typed === " ") setPaused(!player.paused);
    else if (typed && description?.takesKeys) player.send({ kind: "keys", typed });
    else return;
    event.preventDefault();
};
new ResizeObserver(measureCanvas).observe(canvas);
// Zooming can change the pixel density and leave the canvas's size as it was.
window.onresize = measureCanvas;
window.onpopstate = followAddress;

fillMenu(find("sims", HTMLElement), "sim", catalog.sims, go);
fillMenu(find("behaviors", HTMLElement), "behavior", catalog.behaviors, go);
player.debug = debugBox.checked;
followAddress();
