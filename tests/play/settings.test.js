// The address, the sliders and flags, and what explains them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, expectText, knob, newPage, phone, playground, press, stepTo, until } from "./harness.js";

const { address, visit } = await playground();

const rowOf = (name) => `.row:has([id="knob-${name}"])`;

test("a behavior repeats while a slider is being dragged", async (t) => {
    const page = await visit(t, "?behavior=separation");
    await stepTo(page, 290);
    await press(page, "Play");
    const { x, y } = await knob(page, "separation.range").boundingBox();
    await page.mouse.move(x + 40, y + 8);
    await page.mouse.down();
    let moves = 0;
    await until("it starts again", async () => {
        await page.mouse.move(x + 40 + (++moves % 40), y + 8);
        return /^step \d\d?,/.test(await page.textContent("#status"));
    });
    await expectText(page, "#code mark", /\.range = /);
});

test("what the address says is understood, or named in a message", async (t) => {
    const page = await newPage(t, address);
    for (const [search, place, pattern] of [
        ["behaviour=flee", "#name", /^flee$/],
        [
            "behavior=flee&flee.panic_distanse=8",
            "#notice",
            /no setting named "flee.panic_distanse". It has flee.panic_distance/,
        ],
        ["behavior=orbit&orbit.clockwise=true", "#code", /\.clockwise = true/],
        ["behavior=orbit&orbit.clockwise=1", "#code", /\.clockwise = true/],
        [
            "behavior=pursue&pursue.prediction=0.5",
            "#notice",
            /needs intercept or distance or fixed, not "0.5"/,
        ],
        [
            "behavior=flee&flee.panic_distance=abc",
            "#notice",
            /flee.panic_distance needs a number from 0 to 15, not "abc"/,
        ],
        ["behavior=flee&flee.panic_distance=80", "#notice", /from 0 to 15, not "80"/],
        ["behavior=flee&flee.panic_distance=", "#notice", /not ""/],
        ["behavior=flee&sim=flock", "#notice", /flee has no setting named "sim"/],
        ["sim=flock&boids=5&boids=6", "#notice", /boids is given twice/],
        ["sim=flock&3d=maybe", "#notice", /3d needs on or off, not "maybe"/],
        ["smi=crowd", "#notice", /no setting named "smi"/],
    ]) {
        await page.goto(`${address}?${search}`);
        await expectText(page, "#status", /step 0,/);
        await expectText(page, place, pattern);
        if (place !== "#notice") assert.equal(await page.textContent("#notice"), "");
    }
    await page.goto(`${address}?sim=flock&3d=0`);
    await expectText(page, "#status", /step 0,/);
    assert.ok((await page.isVisible("#canvas")) && !(await page.isChecked("#flag-3d")));

    await page.goto(`${address}?sim=squad`);
    await enter(page, "--units", "1-0");
    await expectText(page, "#message", /--units needs a whole number from 1 to 400, not '1-0'/);
});

test("a slider has its help, its unit and the number behind its default", async (t) => {
    const page = await visit(t, "?behavior=hide");
    await expectText(
        page,
        rowOf("hide.margin"),
        /default 0.5 m.*The distance between the body and the cover\. One radius by default\./,
    );
    await knob(page, "hide.margin").fill("2");
    await expectText(page, `${rowOf("hide.margin")} .value`, /^2 m$/);

    await page.click("#behaviors >> text=wander");
    await expectText(page, `${rowOf("wander.turn_rate")} .value`, /^default 0.8 rad\/s$/); // 2 m/s on a circle of 5 radii
    await knob(page, "wander.speed").fill("1");
    await expectText(page, `${rowOf("wander.turn_rate")} .value`, /^default 0.4 rad\/s$/);
});

test("a slider shows an effect, or says why it is off", async (t) => {
    for (const [behavior, name, reason] of [
        ["hide", "hide.berth", /^$/],
        ["species", "fish.cruise_speed", /^$/],
        ["advance_by_thrust", "arrive.slowing_radius", /^Off: This ship has to flip/],
        ["pursue", "pursue.lead_time", /^Off: It counts only when the prediction is fixed/],
        ["pursue&pursue.prediction=fixed", "pursue.lead_time", /^$/],
    ]) {
        const page = await visit(t, `?behavior=${behavior}`);
        assert.match(await page.textContent(`[id="off-${name}"]`), reason);
    }
});

test("the line of C++ that changed is in view, also on a phone with the scene", async (t) => {
    for (const [settings, line] of [
        [{ viewport: { width: 1280, height: 620 } }, "#code mark"],
        [phone, "#changed"],
    ]) {
        const page = await visit(t, "?behavior=species", settings);
        await knob(page, "sharks_pursue.weight").scrollIntoViewIfNeeded();
        await knob(page, "sharks_pursue.weight").fill("2");
        await expectText(page, line, /\.weight = 2\.0F/);
        for (const part of [line, "#canvas", '[id="help-sharks_pursue.weight"]']) {
            const isInView = await page.locator(part).evaluate((element) => {
                const { x, y, height } = element.getClientRects()[0];
                return document.elementFromPoint(x + 30, y + height / 2) === element;
            });
            assert.ok(isInView, part);
        }
    }
});

test("offline, it repeats and restarts, and the sliders still change the C++", async (t) => {
    const page = await visit(t, "?behavior=leave");
    await page.context().setOffline(true);
    const requests = [];
    page.context().on("request", (request) => requests.push(request.url()));
    await stepTo(page, 170);
    await press(page, "Play");
    await expectText(page, "#status", /^step \d\d?,/);
    await press(page, "Restart");
    await knob(page, "leave.distance").fill("2");
    await expectText(page, "#code", /\.distance = 2\.0F/);
    await page.click("#behaviors >> text=orbit");
    await expectText(page, "#status", /step 0, orbit/);
    assert.deepEqual(
        requests.filter((url) => !url.endsWith("icon.svg")),
        [],
    );
});

test("the old run is gone as soon as a flag changes", async (t) => {
    const page = await visit(t, "?sim=wander");
    const seen = await page.getByLabel("--agents").evaluate((field) => {
        return ["9", "11"].map((value) => {
            field.value = value;
            field.dispatchEvent(new Event("change"));
            return [document.getElementById("status").textContent, document.getElementById("canvas").hidden];
        });
    });
    assert.deepEqual(seen, Array(2).fill(["loading", true]));
    await expectText(page, "#status", /agents 11,/);
});
