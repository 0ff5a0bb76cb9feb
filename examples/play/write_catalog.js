// node write_catalog.js SITE SIM...: asks each built sim about itself, and writes SITE/catalog.json.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { pathToFileURL } from "node:url";
import { startSim } from "./page/sim.js";

/** @import { Catalog, Flag } from "./page/types.js" */

const [site, ...names] = process.argv.slice(2);

/**
 * The names of the files in a folder of examples/data/ that have this extension.
 * @param {string} folder
 * @param {string} extension
 */
function builtIn(folder, extension) {
    const files = readdirSync(new URL(`../data/${folder}`, import.meta.url)).map((file) => parse(file));
    return files.filter((file) => file.ext === extension).map((file) => file.name);
}

/**
 * A browser has none of the user's files, so a flag that takes one offers the built-in ones.
 * @type {Record<string, string[] | undefined>}
 */
const builtInFiles = {
    scene: [...builtIn("scenes", ".scene"), ...builtIn("floors", ".scene")],
    drawing: builtIn(".", ".csv"),
};

/**
 * The flag as the page offers it, or nothing if it is of no use there.
 * @param {Flag} flag
 * @returns {Flag[]}
 */
function offer(flag) {
    const choices = builtInFiles[flag.name];
    if (choices) return [{ ...flag, choices, help: "one of the built-in files" }];
    return flag.placeholder === "FILE" || flag.placeholder === "WORD" ? [] : [flag];
}

const paragraphs = readFileSync(new URL("../../docs/gallery.md", import.meta.url), "utf8").split(
    /\r?\n\r?\n/,
);

/**
 * The paragraph above a behavior's picture in docs/gallery.md, as plain text.
 * @param {string} behavior
 */
function captionOf(behavior) {
    const picture = paragraphs.findIndex((text) => text.includes(`(images/gallery/${behavior}.svg)`));
    return (paragraphs[picture - 1] ?? "").replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").replaceAll("`", "");
}

/** @type {Catalog} */
const catalog = { sims: [], behaviors: [] };
for (const name of names) {
    const path = join(site, "sims", name);
    const sim = await startSim(pathToFileURL(`${path}.js`).href, readFileSync(`${path}.wasm`), []);
    const { about, flags } = sim.description;
    if (name === "gallery") {
        const behaviors = flags.flatMap((flag) => (flag.name === "behavior" ? flag.choices : []));
        catalog.behaviors = behaviors.map((each) => ({ name: each, about: captionOf(each), flags: [] }));
    } else {
        // The rest of the text is about the command line.
        const [firstSentence] = about.split(/(?<=\.)\s/);
        catalog.sims.push({ name, about: firstSentence, flags: flags.flatMap(offer) });
    }
}
writeFileSync(join(site, "catalog.json"), JSON.stringify(catalog));
