// Ties the page's parts to the player.

import { addressOf, numberFor, readAddress } from "./address.js";
import { find } from "./dom.js";
import { causeOf } from "./errors.js";
import { showFlags } from "./flags.js";
import { Keys } from "./keys.js";
import { showKnobs } from "./knobs.js";
import { showLegend } from "./legend.js";
import { isReading, readLevel, saveBake, stopReading, takeFiles } from "./level.js";
import { fillMenu, markInMenu } from "./menu.js";
import { Player } from "./player.js";
import { showCode } from "./snippet.js";
import { Stage } from "./stage.js";

/** @import { Level } from "./level.js" */
/** @import { Choice, Description, Dial, Entry, Frame, Input, Knob, Panel, Report } from "./types.js" */

/** Browsers limit how often a page may change its address, and a slider moves more often than that. */
const addressDelayMs = 300;
const ways3d = [
    { key: "drag", action: "turns" },
    { key: "wheel or pinch", action: "zooms" },
    { key: "right drag", action: "pans" },
];

const debugBox = find("debug", HTMLInputElement);
const downloadButton = find("download", HTMLButtonElement);
const notice = find("notice", HTMLElement);
const pauseButton = find("pause", HTMLButtonElement);
const progressBar = find("progress", HTMLProgressElement);
const settingsBox = find("settings", HTMLFieldSetElement);
const statusLine = find("status", HTMLElement);

const response = await fetch("catalog.json");
if (!response.ok) throw new Error(`the server answered ${response.status} for catalog.json`);
/** @type {Entry[]} */
const catalog = await response.json();

const player = new Player(receive);
const send = player.send.bind(player);
const keys = new Keys(takeInput, () => setPaused(!player.paused));
const stage = new Stage(takeInput, () => {
    player.surface &&= stage.surface;
    player.redraw();
});

/** @type {Choice | undefined} */
let choice;
/** @type {Description | undefined} That of the present run, once it has started. */
let description;
/** @type {Level | undefined} */
let level;
/** @type {Knob[]} */
let knobs = [];
let lastTurned = "";
/** @type {Input[]} What the user has drawn and undone. A restart does that again, so that no work is lost. */
let sketch = [];
/** @type {ReturnType<typeof showKnobs> | undefined} */
let updateKnobs;
/** @type {number | undefined} */
let addressTimer;

/**
 * Ends the run, and shows one of two texts in its place.
 * @param {string} status
 * @param {string} failure
 */
function showNoScene(status, failure = "") {
    player.stop();
    stage.clear();
    description = undefined;
    statusLine.textContent = status;
    find("message", HTMLElement).textContent = failure;
    progressBar.hidden = failure !== "" || !choice?.entry.takesLevel;
    progressBar.removeAttribute("value");
    downloadButton.disabled = true;
    // A flag may be what is wrong, but a knob would now change nothing.
    settingsBox.disabled = failure !== "" && choice?.entry.kind === "behavior";
}

/** @param {boolean} paused */
function setPaused(paused) {
    player.paused = paused;
    pauseButton.textContent = paused ? "Play" : "Pause";
    player.redraw();
}

/** @param {Input} input */
function takeInput(input) {
    const hasUndo = description?.controls.some(({ key }) => key === "u");
    if (hasUndo && (input.kind === "drag" || (input.kind === "letter" && input.letter === "u")))
        sketch.push(input);
    send(input);
}

function restart() {
    if (!choice || isReading()) return; // the end of the reading starts it
    showNoScene("loading");
    player.start(choice, choice.entry.takesLevel ? level?.corners : undefined);
}

/**
 * @param {string} name
 * @param {string} value Empty to forget the setting.
 */
function remember(name, value) {
    if (!choice) return;
    if (value) choice.settings.set(name, value);
    else choice.settings.delete(name);
    notice.textContent = "";
    const address = addressOf(choice);
    window.clearTimeout(addressTimer);
    addressTimer = window.setTimeout(() => history.replaceState(null, "", address), addressDelayMs);
}

/** @type {(dial: Dial, text: string) => void} */
function turnKnob(dial, text) {
    remember(dial.name, text);
    lastTurned = dial.name;
    send({ kind: "turn", name: dial.name, value: text ? numberFor(dial, text) : Number.NaN });
}

/** @type {(name: string, value: string) => void} */
function changeFlag(name, value) {
    remember(name, value);
    if (name === "drawing") sketch = [];
    restart();
}

/** @param {Panel} panel */
function showPanel(panel) {
    knobs = panel.knobs;
    showCode(panel.code, lastTurned);
    player.redraw();
}

/** @param {Description} started */
async function begin(started) {
    description = started;
    for (const input of sketch) send(input);
    const trouble = started.space && (await stage.load3d().catch(causeOf));
    if (description !== started) return;
    if (trouble && choice?.entry.takesLevel)
        return showNoScene("", `A level needs the 3D view, and so WebGL: ${trouble}`);
    if (trouble) notice.textContent = `This scene is shown flat, since the 3D view did not start: ${trouble}`;
    stage.set(started);
    keys.show([...started.controls, ...(stage.surface.in3d ? ways3d : [])]);
    debugBox.disabled = !started.hasDebug;
    downloadButton.disabled = false;
    player.surface = stage.surface;
    player.redraw();
}

/** @param {Frame} frame */
function showFrame(frame) {
    stage.show(frame);
    progressBar.hidden = true;
    statusLine.textContent = (frame.isOver ? "ended at " : player.paused ? "paused at " : "") + frame.status;
    showLegend(frame.legend);
    updateKnobs?.(knobs, frame.defaults);
}

/** @param {Report} report */
function receive(report) {
    if (report.kind === "failed") showNoScene("", report.message);
    if (report.kind === "progress") {
        progressBar.value = report.share;
        statusLine.textContent = `baking: ${Math.round(100 * report.share)}%`;
    }
    if (report.kind === "started") begin(report.description);
    if (report.kind === "started" || report.kind === "panel") showPanel(report.panel);
    if (report.kind === "frame") showFrame(report.frame);
    if (report.kind === "download") saveBake(level?.name ?? "castle", report.bytes);
}

/** @param {Entry | undefined} entry */
function showEntry(entry) {
    const { name = "Not found", about = "", manual = "manual/README.html" } = entry ?? {};
    document.title = `${name} · steer playground`;
    find("name", HTMLElement).textContent = name;
    find("about", HTMLElement).textContent = about;
    find("manual", HTMLAnchorElement).href = manual;
    find("snippet", HTMLElement).hidden = entry?.kind !== "behavior";
    find("level", HTMLElement).hidden = !entry?.takesLevel;
    markInMenu(entry);
}

function followAddress() {
    window.clearTimeout(addressTimer);
    stopReading();
    choice = undefined;
    sketch = [];
    notice.textContent = "";
    settingsBox.replaceChildren();
    showCode("", "");
    showLegend([]);
    keys.show([]);
    setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
    try {
        const read = readAddress(location.search, catalog);
        choice = read.choice;
        notice.textContent = read.complaints.join("\n");
        showFlags(settingsBox, choice, changeFlag);
        updateKnobs = showKnobs(settingsBox, choice, turnKnob);
    } catch (error) {
        showNoScene("", causeOf(error));
    }
    showEntry(choice?.entry);
    restart();
}

/** @param {string} address */
function go(address) {
    if (choice) history.replaceState(null, "", addressOf(choice));
    history.pushState(null, "", address);
    followAddress();
    find("name", HTMLElement).focus();
}

/** @param {File[]} files */
async function openLevel(files) {
    const entry = catalog.find((each) => each.takesLevel);
    if (entry && entry !== choice?.entry) go(addressOf({ entry, settings: new Map() }));
    showNoScene("reading");
    try {
        level = await readLevel(files);
        // The size shows at once if the units are not meters, which makes a bake slow.
        const size = level.size.map((length) => Number(length.toPrecision(4))).join(" by ");
        find("levelName", HTMLElement).textContent = `${level.name}, ${size} in its units`;
        restart();
    } catch (error) {
        showNoScene("", causeOf(error));
    }
}

pauseButton.onclick = () => setPaused(!player.paused);
find("restart", HTMLButtonElement).onclick = restart;
find("step", HTMLButtonElement).onclick = () => {
    setPaused(true);
    send({ kind: "step" });
};
downloadButton.onclick = () => send({ kind: "download" });
debugBox.onchange = () => {
    player.debug = debugBox.checked;
    player.redraw();
};
window.onpopstate = followAddress;

takeFiles(openLevel);
fillMenu(catalog, go);
player.debug = debugBox.checked;
followAddress();
