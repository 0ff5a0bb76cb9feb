// A real Chromium, the servers that it visits, and ways to look at the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = join(root, "build/play/site");

const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close());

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

/** A page that starts paused. The test fails if its scripts throw, or if it asks another origin for anything. */
export async function newPage(test, address, settings = {}) {
    const context = await browser.newContext({
        viewport: { width: 1280, height: 760 },
        reducedMotion: "reduce",
        permissions: ["clipboard-read", "clipboard-write"],
        ...settings,
    });
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on(
        "console",
        (line) => line.text().includes("Content Security Policy") && faults.push(line.text()),
    );
    context.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    test.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
    });
    return context.newPage();
}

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

/** Presses Step until the sim has gone from step `from` to step `count`. */
export async function stepTo(page, count, from = 0) {
    await expectText(page, "#status", new RegExp(`^paused at step ${from},`));
    await page.locator("#step").evaluate((button, times) => {
        for (let i = 0; i < times; ++i) button.click();
    }, count - from);
    return expectText(page, "#status", new RegExp(`^paused at step ${count},`));
}

/** How many of the canvas's pixels are drawn on, and a hash of them all. */
export function look(page) {
    return page.locator("#canvas").evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        let drawn = 0;
        let hash = 0;
        for (const pixel of new Uint32Array(data.buffer)) {
            if (pixel !== 0) ++drawn;
            hash = (Math.imul(hash, 31) + pixel) | 0;
        }
        return { drawn, hash };
    });
}

/** Waits until the condition holds. */
export async function until(what, condition) {
    for (const giveUp = Date.now() + 30_000; !(await condition()); ) {
        assert.ok(Date.now() < giveUp, `never true: ${what}`);
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}

export const photograph = (page, name) =>
    page.screenshot({ path: join(root, "build/play/screenshots", `${name}.png`), fullPage: true });
