// The keyboard, a phone's buttons, the menu and the links to the manual.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
    expectText,
    knob,
    onlyChromium,
    phone,
    photograph,
    playground,
    press,
    site,
    trace,
    until,
} from "./harness.js";

const { visit } = await playground();

const focused = (page) => page.evaluate(() => document.activeElement.id);

test("the hinted keys work after any control was used", async (t) => {
    const page = await visit(t, "?sim=strokes&boids=20");
    for (const use of [
        () => press(page, "Restart"),
        () => page.click("#debug"),
        () => page.getByLabel("--outlines").click(),
        () =>
            page
                .getByLabel("--drawing")
                .selectOption("slalom")
                .then(() => page.focus("#flag-drawing")),
        () => page.getByLabel("--boids").click(),
        () =>
            page
                .getByLabel("--boids")
                .fill("30")
                .then(() => page.keyboard.press("Enter")),
    ]) {
        await use();
        const boxes = () => page.locator(":checked").count();
        const checked = await boxes();
        await page.keyboard.press("Space");
        await expectText(page, "#status", /^step \d+,.*avoidance on/);
        await page.keyboard.press("a");
        await expectText(page, "#status", /avoidance off/);
        await page.keyboard.press("a");
        await page.keyboard.press("Space");
        await expectText(page, "#status", /^paused at step [1-9]/);
        assert.equal(await boxes(), checked);
    }
});

test("one who tabs to a checkbox can still tick it", async (t) => {
    const page = await visit(t, "?sim=wander");
    await page.focus("#restart");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    assert.ok(await page.isChecked("#debug"));
    await expectText(page, "#status", /^paused/);
});

test("the keyboard reaches a behavior by the skip link and the search, and the focus follows", async (t) => {
    const page = await visit(t, "");
    await page.keyboard.press("Tab");
    assert.equal(await focused(page), "skip");
    await page.keyboard.press("Enter");
    await page.keyboard.type("avoid walls\n");
    await expectText(page, "#status", /avoid_walls/);
    await page.keyboard.press("Tab");
    assert.equal(await focused(page), "pause");
});

test("the menu has the gallery's groups, says what a sim is, and searches the captions", async (t) => {
    const page = await visit(t, "");
    await expectText(page, "#menu", /A sim is .*A behavior is .*Going and stopping.*Avoiding.*In a group/s);
    await page.fill("#search", "Missile");
    assert.deepEqual(await page.locator("#menu a:visible, #menu h3:visible").allTextContents(), [
        "Going and stopping",
        "home_in",
    ]);
    await page.fill("#search", "zebra");
    assert.ok(await page.isVisible("#nothing"));
});

test("each page links to its part of the manual, whose own links hold", async (t) => {
    const page = await visit(t, "?behavior=queue");
    await page.click("#manual");
    await expectText(page, ":target", /queue_behind/);
    await photograph(page, "manual");

    const links = JSON.parse(readFileSync(join(site, "catalog.json"))).map((entry) =>
        join(site, entry.manual),
    );
    for (const file of readdirSync(join(site, "manual"), { recursive: true }).filter((name) =>
        name.endsWith(".html"),
    )) {
        const path = join(site, "manual", file);
        for (const [, link] of readFileSync(path, "utf8").matchAll(/ (?:href|src)="(?!https:)([^"]+)"/g))
            links.push(link.startsWith("#") ? path + link : join(dirname(path), link));
    }
    for (const [path, part] of links.map((link) => link.split("#"))) {
        assert.ok(existsSync(path), path);
        if (part) assert.ok(readFileSync(path, "utf8").includes(`id="${part}"`), `${path}#${part}`);
    }
});

test("on a phone, buttons stand in for the keys", async (t) => {
    const page = await visit(t, "?sim=drive", phone);
    await page.getByRole("button", { name: "Left" }).hover();
    await page.mouse.down();
    await expectText(page, "#status", /wheel 1.0/);
    await photograph(page, "phone_drive");
    await page.mouse.up();
    await expectText(page, "#status", /wheel 0.0/);
    await page.getByRole("button", { name: "a lets go" }).click();
    await expectText(page, "#status", /crashes 0$/);
});

test(
    "on a phone, a scroll from a slider only scrolls, and a swipe along it turns it",
    onlyChromium,
    async (t) => {
        const page = await visit(t, "?behavior=species", phone);
        const code = await page.textContent("#code");
        const swipe = async (right, down) => {
            const { x, y } = await knob(page, "fish.max_speed").boundingBox();
            await trace(page, "touch", [
                { x: x + 40, y: y + 8 },
                { x: x + 40 + right, y: y + 8 + down },
            ]);
        };
        await swipe(5, -100);
        await until("it scrolls", () => page.evaluate(() => scrollY > 50));
        await page.waitForTimeout(1000);
        assert.equal(await page.textContent("#code"), code);
        await page.evaluate(() => scrollTo(0, 0));
        await swipe(330, 0);
        await expectText(page, "#changed", /max_speed = 6\.0F/);
        await photograph(page, "phone_species");
    },
);
