// The playground as `./run play` serves it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
    enter,
    expectText,
    isFirefox,
    knob,
    look,
    namesIn,
    newPage,
    photograph,
    playground,
    press,
    root,
    serve,
    stepTo,
    until,
} from "./harness.js";

const { address, visit } = await playground();

test("./run play serves it, and it plays by itself unless motion is to be reduced", async (t) => {
    const served = await serve(join(root, "run"), "play", "0");
    const page = await newPage(t, served);
    await page.addInitScript(() => {
        const real = matchMedia;
        window.matchMedia = (query) => real(query.replace("reduce)", "no-preference)"));
    });
    await page.goto(served);
    await expectText(page, "#status", /^step \d\d+, boids/);
});

test("every sim and behavior loads, draws and moves, in one worker at a time", async (t) => {
    const page = await visit(t, "");
    const sims = namesIn("examples", ".cpp").map((name) => name.replace("gallery", "your_level"));
    for (const [list, names] of Object.entries({ sims, behaviors: namesIn("docs/images/gallery", ".svg") })) {
        const links = page.locator(`#${list} a`);
        assert.deepEqual((await links.allTextContents()).sort(), names.sort());
        for (const name of names) {
            await links.getByText(name, { exact: true }).click();
            await expectText(page, "#status", /^paused at step 0,/);
            const first = await look(page);
            if (name === "your_level") await page.click("#canvas3d");
            await stepTo(page, 120);
            const later = await look(page);
            assert.ok(first.drawn > 100 && later.drawn > 100, `${name} draws nothing`);
            assert.notEqual(later.hash, first.hash, `${name} does not move`);
            await expectText(page, "#about", /^\s*\w[^#]*[.)]\s*$/);
            await expectText(page, "#legend", /\w/);
            const in3d = ["your_level", "castle", "fleet"].includes(name);
            assert.equal(await page.isVisible("#canvas3d"), in3d, name);
            if (list === "behaviors") await expectText(page, "#code", /steer::\w+\(/);
            await photograph(page, `${list}_${name}`);
        }
    }
    await until("one worker is left", () => page.workers().length === 1);
});

test("it plays, pauses, steps and restarts", async (t) => {
    const page = await visit(t, "?sim=wander");
    await press(page, "Play");
    await expectText(page, "#status", /^step \d\d+,/);
    await press(page, "Pause");
    await expectText(page, "#status", /^paused/);
    await page.waitForTimeout(300);
    const paused = await page.textContent("#status");
    await page.waitForTimeout(300);
    assert.equal(await page.textContent("#status"), paused);

    await press(page, "Step");
    await expectText(page, "#status", new RegExp(`step ${Number(paused.match(/\d+/)) + 1},`));
    await press(page, "Restart");
    await expectText(page, "#status", /^paused at step 0,/);
    await page.keyboard.press("Space");
    await expectText(page, "#status", /^step \d\d+,/);
});

test("the debug drawing comes and goes", async (t) => {
    for (const search of ["?sim=avoid", "?behavior=avoid_walls"]) {
        const page = await visit(t, search);
        await stepTo(page, 100);
        const plain = await look(page);
        await page.check("#debug");
        await until("more is drawn", async () => (await look(page)).drawn > plain.drawn + 50);
        await expectText(page, "#legend", /debug: a feeler/);
        await photograph(page, `debug_${search.split("=")[1]}`);
        await page.uncheck("#debug");
        await until("it is gone", async () => Math.abs((await look(page)).drawn - plain.drawn) < 50);
        assert.doesNotMatch(await page.textContent("#legend"), /debug/);
    }
});

test("a click lands where it points, also on a dense screen", async (t) => {
    const page = await visit(t, "?sim=arrive", { deviceScaleFactor: 2 });
    const { width, height } = await page.locator("#canvas").boundingBox();
    assert.equal(await page.getAttribute("#canvas", "width"), String(Math.round(2 * width)));

    const position = { x: Math.round(0.8 * width), y: Math.round(0.3 * height) };
    const isDrawnThere = () =>
        page.locator("#canvas").evaluate((canvas, { x, y }) => {
            const { data } = canvas.getContext("2d").getImageData(2 * x - 20, 2 * y - 20, 40, 40);
            return data.some((byte) => byte > 0);
        }, position);
    assert.equal(await isDrawnThere(), false);
    await page.click("#canvas", { position });
    await until("the goal is under the pointer", isDrawnThere);
});

test("arrows act while they are held, and letters reach the sim", async (t) => {
    const page = await visit(t, "?sim=drive");
    await expectText(page, "#hint", /arrows drive/);
    await page.keyboard.down("ArrowUp");
    await page.keyboard.down("ArrowRight");
    await expectText(page, "#status", /pedal 1.0, wheel -1.0/);
    await page.keyboard.up("ArrowRight");
    await expectText(page, "#status", /pedal 1.0, wheel 0.0/);
    await page.keyboard.up("ArrowUp");
    await expectText(page, "#status", /pedal 0.0, wheel 0.0/);
    await page.keyboard.press("a");
    await expectText(page, "#status", /crashes 0$/);
});

test("a slider acts on the running scene, and its code can be copied", async (t) => {
    const page = await visit(t, "?behavior=orbit");
    await stepTo(page, 400);
    const untouched = await look(page);
    await press(page, "Restart");
    await stepTo(page, 200);
    await knob(page, "orbit.speed").fill("0.5");
    await stepTo(page, 400, 200);
    assert.ok((await look(page)).drawn < untouched.drawn - 100, "its trail is no shorter");

    const code = await expectText(page, "#code", /steer::orbit\(me, point, 4\.0F, \{\.speed = 0\.5F\}\)/);
    await press(page, "Copy");
    await expectText(page, "#copy", /Copied/);
    if (!isFirefox) assert.equal(await page.evaluate(() => navigator.clipboard.readText()), code);
});

test("a weight that moves while the scene restarts is kept, also in the address", async (t) => {
    const page = await visit(t, "?behavior=separation");
    const weight = knob(page, "weights.separation");
    await weight.evaluate((slider) => {
        document.getElementById("restart").click();
        slider.value = "4.5";
        slider.dispatchEvent(new Event("input"));
    });
    await expectText(page, "#code", /4\.5F \* steer::separation/);
    await until("the address has it", () => page.url().endsWith("weights.separation=4.5"));
    await page.reload();
    await expectText(page, "#code", /4\.5F \* steer::separation/);
    assert.equal(await weight.inputValue(), "4.5");
});

test("an option is left out of the code until it is moved, here by the keyboard", async (t) => {
    const page = await visit(t, "?behavior=patrol");
    await expectText(page, "#code", /steer::patrol\(me, points, state\)/);
    await knob(page, "patrol.arrival_distance").press("ArrowRight");
    await expectText(page, "#code", /state, \{\.arrival_distance = 0\.6F\}\)/);
    await knob(page, "patrol.repeat").selectOption("once");
    await expectText(page, "#code", /\.repeat = steer::Repeat::once,\s+\.arrival_distance/);
    await press(page, "Reset patrol.repeat");
    await press(page, "Reset patrol.arrival_distance");
    await expectText(page, "#code", /steer::patrol\(me, points, state\)/);
});

test("a behavior repeats, and keeps its knobs", async (t) => {
    const page = await visit(t, "?behavior=leave");
    await press(page, "Play");
    await knob(page, "leave.distance").fill("2");
    await expectText(page, "#status", /^ended at step 180,/);
    await expectText(page, "#status", /^step \d+,/);
    await expectText(page, "#code", /\.distance = 2\.0F/);
});

test("flags restart the sim, built-in files load, and Back goes back", async (t) => {
    const page = await visit(t, "?sim=wander");
    await enter(page, "--agents", "23");
    await expectText(page, "#status", /agents 23,/);
    await page.click("#sims a >> text=crowd");
    await page.getByLabel("--scene").selectOption("head_on");
    await expectText(page, "#status", /arrived 0\/2,/);
    await page.getByLabel("--scene").selectOption("bridge");
    await expectText(page, "#status", /arrived \d+\/81,/);
    await page.goBack();
    await expectText(page, "#status", /agents 23,/);
});

test("the page fits a narrow window, and follows a resize", async (t) => {
    const page = await visit(t, "?behavior=cohesion", { deviceScaleFactor: 2 });
    await stepTo(page, 200);
    await page.setViewportSize({ width: 360, height: 700 });
    await until("the canvas shrinks", async () => Number(await page.getAttribute("#canvas", "width")) < 720);
    const widths = await page.locator("html").evaluate((html) => [html.scrollWidth, html.clientWidth]);
    assert.equal(widths[0], isFirefox ? widths[1] : 360); // Firefox takes some of it for a scroll bar
    assert.ok((await look(page)).drawn > 100);
    await photograph(page, "narrow");
});

test("what the address says stays text", async (t) => {
    const page = await newPage(t, address);
    const markup = encodeURIComponent("<b>bold</b>");
    await page.goto(`${address}?sim=${markup}`);
    await expectText(page, "#message", /There is no sim named "<b>bold<\/b>"/);
    await page.goto(`${address}?sim=wander&agents=${markup}`);
    await expectText(page, "#message", /--agents needs a whole number .* not '<b>bold<\/b>'/);
    await photograph(page, "bad_flag");
    await enter(page, "--agents", "3");
    await expectText(page, "#status", /agents 3,/);
    assert.equal(await page.textContent("#message"), "");

    await page.goto(`${address}?behavior=evade&evade.panic_distance=${markup}&${markup}=1`);
    await expectText(page, "#notice", /not "<b>bold<\/b>".*no setting named "<b>bold<\/b>"/s);
});
