// Copies of the playground, each in a folder of its own on a server, with one thing broken.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { expectText, look, newPage, press, serve, site, stepTo } from "./harness.js";

const folder = mkdtempSync(join(tmpdir(), "steer-play-"));
after(() => rmSync(folder, { recursive: true }));
const address = await serve("python3", "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", folder);

let copies = 0;

/** `spoil` gets the path of the file in the copy. */
async function visitCopy(t, file, spoil) {
    const name = `copy${++copies}`;
    cpSync(site, join(folder, name), {
        recursive: true,
        filter: (path) => !/sims.(?!drive|wander|fleet|your_level)\w+\./.test(path),
    });
    spoil(join(folder, name, file));
    const page = await newPage(t, `${address}${name}/`);
    await page.goto(`${address}${name}/?sim=drive`);
    return page;
}

const cutShort = (path) => writeFileSync(path, readFileSync(path).subarray(0, 2000));

for (const [file, spoil, pattern] of [
    ["sims/drive.wasm", rmSync, /could not start: the server answered 404 for sims\/drive.wasm/],
    ["sims/drive.wasm", cutShort, /could not start: sims\/drive.wasm is damaged/],
    ["sims/drive.js", rmSync, /could not start: .*sims\/drive.js/],
    ["sims/drive.js", cutShort, /could not start: \w/],
    ["worker.js", rmSync, /worker.js could not be run/],
    ["catalog.json", rmSync, /could not load: the server answered 404 for catalog.json/],
    ["catalog.json", cutShort, /could not load: .*JSON/],
    ["paint.js", rmSync, /could not load: .*(main|paint).js/],
    ["boot.js", rmSync, /boot.js did not load/],
]) {
    test(`${file} is ${spoil === rmSync ? "missing" : "cut short"}`, async (t) => {
        await expectText(await visitCopy(t, file, spoil), "#message", pattern);
    });
}

test("a sim that traps says so, and the others still run", async (t) => {
    // Its step reads from beyond the end of its memory.
    const trapping = `import real from "./real.js";
        export default async (settings) => {
            const sim = await real(settings);
            const ccall = (name, ...rest) => name === "play_step" ? sim._play_letter(2 ** 30) : sim.ccall(name, ...rest);
            return { callMain: sim.callMain, ccall, get HEAPF32() { return sim.HEAPF32; } };
        };`;
    const page = await visitCopy(t, "sims/drive.js", (path) => {
        renameSync(path, join(path, "../real.js"));
        writeFileSync(path, trapping);
    });
    await expectText(page, "#status", /step 0,/);
    await press(page, "Step");
    await expectText(page, "#message", /The sim stopped: (memory access|index) out of bounds/);
    await page.click("#sims >> text=wander");
    await stepTo(page, 3);
    await page.waitForSelector("#message", { state: "hidden" });
});

test("there is no WebGL", async (t) => {
    const page = await visitCopy(t, "", () => {});
    await page.evaluate(() => {
        const real = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind) {
            return kind === "2d" ? real.call(this, kind) : null;
        };
    });
    await page.click("#sims >> text=fleet");
    await expectText(page, "#notice", /shown flat/);
    await stepTo(page, 1);
    assert.ok((await look(page)).drawn > 100);
    await page.click("#sims >> text=your_level");
    await expectText(page, "#message", /needs the 3D view, and so WebGL/);
});

test("there is no WebAssembly", async (t) => {
    const page = await visitCopy(t, "", () => {});
    await page.addInitScript(() => delete globalThis.WebAssembly);
    await page.reload();
    await expectText(page, "#message", /no WebAssembly/);
});

test("it is opened as a file", async (t) => {
    const page = await newPage(t, pathToFileURL(site).href);
    await page.goto(pathToFileURL(join(site, "index.html")).href);
    await expectText(page, "#message", /opened as a file/);
});
