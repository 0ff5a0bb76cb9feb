// Drawing, dragging and giving orders.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    clickAt,
    colors,
    expectText,
    knob,
    look,
    onlyChromium,
    onStage,
    phone,
    photograph,
    playground,
    press,
    stepTo,
    trace,
    until,
} from "./harness.js";

const { visit } = await playground();

async function expectAt(page, color, across, down, slack = 0.04) {
    const { left, right, top, bottom } = await look(page, color);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    assert.ok(right >= left && Math.hypot(x - across, y - down) < slack, `it is at ${x}, ${y}`);
}

for (const pointer of ["mouse", "pen", "touch"]) {
    test(
        `a ${pointer} draws obstacles and then the route, with undo`,
        pointer === "mouse" ? {} : onlyChromium,
        async (t) => {
            const page = await visit(t, "?sim=strokes", pointer === "touch" ? phone : {});
            const sample = await look(page);
            const draw = async (...shares) => trace(page, pointer, await onStage(page, ...shares));
            await draw([0.5, 0.3], [0.5, 0.7]);
            await draw([0.7, 0.4], [0.8, 0.4], [0.75, 0.6], [0.7, 0.4]);
            await draw([0.2, 0.5], [0.5, 0.2], [0.9, 0.3]);
            await expectText(page, "#status", /strokes 3$/);
            await expectAt(page, colors.orange, 0.2, 0.5);
            await stepTo(page, 500);
            await expectText(page, "#status", /keeping up (9\d|100)\.\d%, contacts 0,/);
            await photograph(page, `drawn_by_${pointer}`);

            await page.getByLabel("--no-avoid").check();
            await page.getByLabel("--no-avoid").uncheck();
            await expectText(page, "#status", /step 0, .*strokes 3$/);
            await press(page, "u undoes");
            await expectText(page, "#status", /strokes 2$/);
            await expectAt(page, colors.orange, 0.7, 0.4);
            await page.keyboard.press("Control+z");
            await page.keyboard.press("u");
            await expectText(page, "#status", /avoidance on$/);
            const { left, right } = await look(page);
            assert.deepEqual([left, right], [sample.left, sample.right]);
        },
    );
}

test("a behavior's target is dragged, and stays there when the scene repeats", async (t) => {
    const page = await visit(t, "?behavior=arrive");
    await trace(page, "mouse", await onStage(page, [22 / 30, 0.5], [0.3, 0.3]));
    await stepTo(page, 500);
    await expectAt(page, colors.green, 0.3, 0.3);
    await press(page, "Play");
    await expectText(page, "#status", /^step \d\d,/);
    await expectAt(page, colors.yellow, 0.3, 0.3);
});

test("with the obstacles dragged away, the sliders for them say that they are off", async (t) => {
    const page = await visit(t, "?behavior=avoid_walls");
    assert.equal(await page.textContent('[id="off-avoid_walls.side_length"]'), "");
    await trace(page, "mouse", await onStage(page, [9.5 / 30, 0.725], [0.8, 0.02]));
    await trace(page, "mouse", await onStage(page, [24.5 / 30, 0.475], [0.95, 0.02]));
    await knob(page, "avoid_walls.look_ahead").fill("1");
    await expectText(page, '[id="off-avoid_walls.side_length"]', /^Off: .*changes nothing/);
});

for (const sim of ["arrive", "navigate", "squad"]) {
    test(`in ${sim}, the user's order stands, and one at the very top stays in view`, async (t) => {
        const page = await visit(t, `?sim=${sim}`, {
            viewport: { width: 1000, height: 900 },
            deviceScaleFactor: 2,
        });
        await clickAt(page, 0.3, 0.02);
        await stepTo(page, 1200);
        const color = sim === "navigate" ? colors.orange : colors.cyan; // there it lies on top of the others
        const there = await look(page, color);
        assert.ok(there.drawn > 10 && there.top > 0 && there.bottom < 0.45, JSON.stringify(there));
        await stepTo(page, 1800, 1200);
        assert.deepEqual({ ...(await look(page, color)), hash: there.hash }, there);
    });
}

for (const [search, steps] of [
    ["?behavior=wander&wander.speed=1.5", 1000],
    ["?sim=crowd&scene=two_doors", 900],
    ["?sim=crowd&scene=gather", 1000],
]) {
    test(`in ${search}, the bodies stay in view`, async (t) => {
        const page = await visit(t, search);
        for (let step = 100; step <= steps; step += 100) {
            await stepTo(page, step, step - 100);
            // Walls are gray and may run out of the picture. Bodies are bright.
            const brightOnRim = await page.locator("#canvas").evaluate((canvas) => {
                const { width, height } = canvas;
                const rims = [
                    [0, 0, width, 1],
                    [0, height - 1, width, 1],
                    [0, 0, 1, height],
                    [width - 1, 0, 1, height],
                ];
                const bytes = rims.flatMap((rim) => [...canvas.getContext("2d").getImageData(...rim).data]);
                return bytes.some((byte, i) => i % 4 < 3 && byte > 200 && bytes[i | 3] > 100);
            });
            assert.ok(!brightOnRim, `at step ${step}`);
            if (search.includes("wander"))
                assert.ok((await look(page, colors.green)).drawn > 10, `at step ${step}`);
        }
        await photograph(page, `in_view_${search.split("=").at(-1)}`);
    });
}

test("in level, the army goes on after a giant has fallen, and giants are not counted", async (t) => {
    const page = await visit(t, "?sim=level&units=60");
    await clickAt(page, 0.83, 0.5);
    await stepTo(page, 100);
    await page.keyboard.press("g");
    await expectText(page, "#status", /fighting 0\/60,/);
    let step = 100;
    await until("it has fallen", async () => {
        step += 100;
        return !(await stepTo(page, step, step - 100)).includes("fighting");
    });
    await expectText(page, "#status", /arrived 0\/60,/);
    await stepTo(page, step + 1500, step);
    await expectText(page, "#status", /arrived 60\/60,/);
});

test("the car in race is plain to see", async (t) => {
    const page = await visit(t, "?sim=race");
    assert.ok((await look(page, colors.cyan)).drawn > 25);
});
