// The user's own level, and the 3D view.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
    clickAt,
    downloaded,
    enter,
    expectText,
    isFirefox,
    look,
    onStage,
    photograph,
    playground,
    press,
    root,
    stepTo,
    trace,
    until,
} from "./harness.js";
import { glbOf, gltfOf, objOf, platform } from "./levels.js";

const { visit } = await playground();

/** Drops files on the page. A number stands for that many bytes. */
function drop(page, files) {
    const listed = Object.entries(files).map(([name, content]) => [
        name,
        Number.isInteger(content) ? content : Buffer.from(content).toString("base64"),
    ]);
    return page.evaluate((all) => {
        const dataTransfer = new DataTransfer();
        for (const [name, content] of all) {
            const bytes = Number.isInteger(content)
                ? new Uint8Array(content)
                : Uint8Array.fromBase64(content);
            dataTransfer.items.add(new File([bytes], name));
        }
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, listed);
}

test("a dropped level is baked, walked on, baked again and downloaded", async (t) => {
    const page = await visit(t, "?sim=wander");
    await drop(page, { "<b>yard.obj": objOf(platform) });
    await expectText(page, "#status", /arrived \d+\/12, .*triangles 12, faces \d+, links [1-9]/);
    assert.equal(await page.textContent("#levelName"), "<b>yard.obj, 20 by 0.7 by 20 in its units");
    await clickAt(page, 0.5, 0.5);
    await stepTo(page, 900);
    await expectText(page, "#status", /arrived 0\/12, blocked 12/);
    await photograph(page, "level_blocked");

    await page.fill("#slider-step-height", "0.9");
    await expectText(page, "#status", /step 0, .*links 0/);
    await clickAt(page, 0.5, 0.5);
    await stepTo(page, 900);
    await expectText(page, "#status", /arrived 12\/12/);

    await press(page, "Download the bake");
    const path = await downloaded();
    if (isFirefox) assert.match(path, /yard\.bake$/); // Playwright renames those of Chromium
    cpSync(path, join(root, "build/play/downloads", isFirefox ? "firefox.bake" : "chromium.bake"));
});

test("the slope, the units and the up axis decide what is ground", async (t) => {
    const page = await visit(t, "?sim=your_level");
    await drop(page, { "roof.obj": "v 0 0 0\nv 0 0 20\nv 20 24 20\nv 20 24 0\nf 1 2 3 4" });
    await expectText(page, "#message", /nowhere to stand. It measures 20 by 24 by 20/);
    await page.fill("#slider-max-slope", "55");
    await expectText(page, "#status", /triangles 2,/);

    await drop(page, {
        "cad.obj": objOf({
            ...platform,
            vertices: platform.vertices.map(([x, y, z]) => [1000 * x, -1000 * z, 1000 * y]),
        }),
    });
    await expectText(page, "#levelName", /20000 by 20000 by 700/);
    await enter(page, "--meter", "1000");
    await page.getByLabel("--up").selectOption("z");
    await expectText(page, "#status", /\/12, .*triangles 12, .*links [1-9]/);
});

test("glTF in all its forms bakes as the OBJ does, also through the button", async (t) => {
    const page = await visit(t, "?sim=your_level");
    const { json, buffer } = gltfOf(platform, "meshes/the%20yard.bin");
    for (const files of [
        { "a.glb": glbOf(platform) },
        { "b.GLTF": JSON.stringify(gltfOf(platform, "data:").json) },
        { "c.gltf": JSON.stringify(json), "the yard.bin": buffer },
    ]) {
        await drop(page, files);
        await expectText(page, "#levelName", Object.keys(files)[0]);
        await expectText(page, "#status", /\/12, .*triangles 12, .*links 4/);
    }
    await page.setInputFiles("#files", join(root, "examples/data/meshes/bridge.obj"));
    await expectText(page, "#levelName", /bridge.obj/);
    await expectText(page, "#status", /arrived/);
});

test("a long bake shows its progress, and a change cuts it short", async (t) => {
    const page = await visit(t, "?sim=your_level&step-height=0.15");
    await drop(page, { "field.obj": "v 0 0 0\nv 0 0 900\nv 900 9 900\nv 900 9 0\nf 1 2 3 4" });
    await until("the bar moves", () =>
        page.locator("#progress").evaluate((bar) => !bar.hidden && bar.value > 0 && bar.value < 1),
    );
    await enter(page, "--meter", "100");
    await expectText(page, "#status", /triangles 2,/);
    assert.ok(await page.isHidden("#progress"));
});

test("a bad file gets a message that names it and the cause", async (t) => {
    const page = await visit(t, "?sim=your_level");
    const { json } = gltfOf(platform, "data:");
    const draco = ["KHR_draco_mesh_compression"];
    for (const [name, content, cause] of [
        ["photo.png", "", /is no .obj, .gltf or .glb/],
        ["empty.obj", "", /no triangles/],
        ["wide.obj", Buffer.from(objOf(platform), "utf16le"), /not UTF-8/],
        ["commas.obj", objOf(platform).replaceAll(".", ","), /"v -3 0,7 -3" needs three or more numbers/],
        ["index.obj", `${objOf(platform)}\nf 1 2 99`, /triangle 13 is missing/],
        ["many.obj", `v 0 0 0\nf ${"1 ".repeat(1_000_003)}`, /limit of a million triangles/],
        ["huge.glb", 256_000_001, /limit of 256 MB/],
        ["cut.glb", glbOf(platform).subarray(0, 300), /damaged/],
        ["alone.gltf", JSON.stringify(gltfOf(platform, "elsewhere/yard.bin").json), /needs yard.bin/],
        [
            "packed.gltf",
            JSON.stringify({ ...json, extensionsUsed: draco, extensionsRequired: draco }),
            /Draco/,
        ],
    ]) {
        await drop(page, { [name]: content });
        assert.match(await expectText(page, "#message", name), cause);
    }
    await press(page, "Restart");
    await expectText(page, "#status", /arrived/);
});

test("the 3D sims are seen from where the user turns the camera, also after a restart", async (t) => {
    for (const search of [
        "?sim=flock&3d",
        "?sim=crowd&scene=bridge",
        "?sim=crowd&scene=hatch",
        "?sim=castle",
    ]) {
        const page = await visit(t, search);
        const first = await look(page);
        assert.ok(await page.isVisible("#canvas3d"));
        assert.ok(
            first.left > 0 && first.top > 0 && first.right < 0.999 && first.bottom < 0.999,
            `${search} does not fit`,
        );
        await trace(page, "mouse", await onStage(page, [0.5, 0.5], [0.6, 0.55]));
        const turned = await look(page);
        assert.notEqual(turned.hash, first.hash);
        await press(page, "Restart");
        await stepTo(page, 0);
        assert.equal((await look(page)).hash, turned.hash);
        await page.check("#debug");
        await stepTo(page, 60);
        await expectText(page, "#legend", /debug/);
        await photograph(page, `3d_${search.split(/[=&]/).at(-1)}`);
    }
});
