// A real Chromium, or Firefox if STEER_BROWSER says so, the servers that it visits, and ways to look at the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = join(root, "build/play/site");

export const isFirefox = process.env.STEER_BROWSER === "firefox";
/** For a test that needs a real touch or pen, which only Chromium can be made to feel. */
export const onlyChromium = { skip: isFirefox };

const pathOf = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
const downloadsPath = mkdtempSync(join(tmpdir(), "steer-downloads-"));
const browser = isFirefox
    ? await firefox.launch({
          channel: "moz-firefox",
          downloadsPath,
          executablePath: pathOf("firefox-esr"),
          firefoxUserPrefs: { "ui.prefersReducedMotion": 1, "webgl.force-enabled": true },
      })
    : await chromium.launch({ executablePath: pathOf("chromium"), downloadsPath });
after(async () => {
    await browser.close();
    rmSync(downloadsPath, { recursive: true, force: true });
});

/** Starts a command that runs Python's web server, and returns its address. */
export async function serve(command, ...args) {
    const server = spawn(command, args, { stdio: ["ignore", "pipe", "ignore"] });
    after(() => server.kill());
    for await (const line of createInterface(server.stdout)) {
        const address = line.match(/http:\/\/127\.0\.0\.1:\d+\//);
        if (address) return address[0];
    }
    assert.fail(`${command} served nothing on 127.0.0.1`);
}

/** A page that starts paused. The test fails if its scripts throw, or if it sends anything or asks another origin. */
export async function newPage(test, address, settings = {}) {
    const context = await browser.newContext({
        viewport: { width: 1280, height: 760 },
        reducedMotion: "reduce",
        permissions: isFirefox ? [] : ["clipboard-read", "clipboard-write"],
        ...settings,
    });
    const faults = [];
    // Firefox reports a script that is missing as an error of the page.
    context.on(
        "weberror",
        (fault) => fault.error().message.includes("MIME type") || faults.push(fault.error().message),
    );
    context.on(
        "console",
        (line) => line.text().includes("Content Security Policy") && faults.push(line.text()),
    );
    context.on("request", (request) => {
        const isOwn =
            request
                .url()
                .replace(/^blob:/, "")
                .startsWith(address) || request.url().startsWith("data:");
        if (!isOwn || request.method() !== "GET") faults.push(request.url());
    });
    test.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
    });
    return context.newPage();
}

/** Serves the playground, and returns a function that opens a page of it and waits for its first frame. */
export async function playground() {
    const address = await serve("python3", "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", site);
    const visit = async (test, search, settings) => {
        const page = await newPage(test, address, settings);
        await page.goto(address + search);
        await expectText(page, "#status", /step \d+,/);
        return page;
    };
    return { address, visit };
}

export const phone = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 3, hasTouch: true };

export const knob = (page, name) => page.locator(`[id="knob-${name}"]`);

export const namesIn = (folder, extension) =>
    readdirSync(join(root, folder))
        .filter((file) => file.endsWith(extension))
        .map((file) => parse(file).name);

/** Waits until the element's text matches, and returns the text. */
export async function expectText(page, selector, pattern) {
    const element = page.locator(selector);
    await element
        .filter({ hasText: pattern })
        .waitFor()
        .catch(async () => assert.fail(`${selector} says "${await element.textContent()}", not ${pattern}`));
    return element.textContent();
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Types over what is in a flag's field, and presses Enter. */
export async function enter(page, flag, text) {
    await page.getByLabel(flag).fill("");
    await page.keyboard.type(`${text}\n`);
}

/** Presses Step until the sim has gone from step `from` to step `count`. */
export async function stepTo(page, count, from = 0) {
    await expectText(page, "#status", new RegExp(`^paused at step ${from},`));
    await page.locator("#step").evaluate((button, times) => {
        for (let i = 0; i < times; ++i) button.click();
    }, count - from);
    return expectText(page, "#status", new RegExp(`^paused at step ${count},`));
}

/**
 * How many pixels of the scene are drawn on, and a hash of them all. Given a color as 0xRRGGBB, it counts only
 * the pixels that have it, and gives their box as shares of the canvas.
 */
export function look(page, color) {
    return page.locator("canvas:visible").evaluate((canvas, wanted) => {
        const { width, height } = canvas;
        const pen = new OffscreenCanvas(width, height).getContext("2d");
        pen.drawImage(canvas, 0, 0);
        const { data } = pen.getImageData(0, 0, width, height);
        const seen = { drawn: 0, hash: 0, left: 1, top: 1, right: 0, bottom: 0 };
        for (let i = 0; i < width * height; ++i) {
            const pixel = (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2];
            seen.hash = (Math.imul(seen.hash, 31) + pixel) | 0;
            if (wanted ? pixel !== wanted || data[4 * i + 3] < 255 : data[4 * i + 3] === 0) continue;
            const [x, y] = [(i % width) / width, i / width / height];
            ++seen.drawn;
            [seen.left, seen.right] = [Math.min(seen.left, x), Math.max(seen.right, x)];
            [seen.top, seen.bottom] = [Math.min(seen.top, y), Math.max(seen.bottom, y)];
        }
        return seen;
    }, color);
}

export const colors = {
    green: 0x6ee08f,
    cyan: 0x56d4e8,
    orange: 0xffa657,
    yellow: 0xf2d866,
};

/** The page's coordinates for shares of the stage's width and height. */
export async function onStage(page, ...shares) {
    const { x, y, width, height } = await page.locator("#stage").boundingBox();
    return shares.map(([across, down]) => ({ x: x + across * width, y: y + down * height }));
}

export async function clickAt(page, across, down) {
    const [{ x, y }] = await onStage(page, [across, down]);
    await page.mouse.click(x, y);
}

/** Moves a "mouse", "pen" or "touch" through the points while it is down. */
export async function trace(page, pointerType, points) {
    const way = points.flatMap((to, i) =>
        [0.25, 0.5, 0.75, 1].map((share) => {
            const from = points[i - 1] ?? to;
            return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
        }),
    );
    if (pointerType === "mouse") {
        await page.mouse.move(way[0].x, way[0].y);
        await page.mouse.down();
        for (const { x, y } of way) await page.mouse.move(x, y);
        return page.mouse.up();
    }
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
    const pen = (type, point) =>
        device.send("Input.dispatchMouseEvent", { type, ...point, button: "left", pointerType });
    const isPen = pointerType === "pen";
    await (isPen ? pen("mousePressed", way[0]) : touch("touchStart", way[0]));
    for (const point of way) await (isPen ? pen("mouseMoved", point) : touch("touchMove", point));
    await (isPen ? pen("mouseReleased", way.at(-1)) : touch("touchEnd"));
}

/** Waits until the condition holds. */
export async function until(what, condition) {
    for (const giveUp = Date.now() + 30_000; !(await condition()); ) {
        assert.ok(Date.now() < giveUp, `never true: ${what}`);
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}

/** Waits for the browser's first download, and returns its path. Firefox gives no event for one from a blob. */
export async function downloaded() {
    const find = () =>
        readdirSync(downloadsPath)
            .filter((file) => !/\.(part|crdownload)$/.test(file))
            .map((file) => join(downloadsPath, file))
            .find((path) => statSync(path).size > 0);
    await until("a file is downloaded", find);
    return find();
}

/** Not in Firefox, where Playwright would add a style that the page's policy forbids. */
export async function photograph(page, name) {
    if (!isFirefox) await page.screenshot({ path: join(root, "build/play/screenshots", `${name}.png`) });
}
