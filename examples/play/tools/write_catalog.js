// node write_catalog.js SITE SIM...: asks each built sim about itself, and writes SITE/catalog.json. The groups, the
// captions and the links come from docs/sims.md and docs/gallery.md.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { pathToFileURL } from "node:url";
import { startSim } from "../page/sim.js";
import { helpFor } from "./doc_comments.js";

/** @import { Entry, Flag } from "../page/types.js" */

const [site, ...names] = process.argv.slice(2);
const root = join(import.meta.dirname, "../../..");

/**
 * The names of the files with this extension in examples/data/, folder by folder.
 * @param {string} extension
 */
function builtIn(extension) {
    const files = readdirSync(join(root, "examples/data"), { recursive: true, encoding: "utf8" }).sort();
    return files.filter((file) => file.endsWith(extension)).map((file) => parse(file).name);
}

/**
 * A browser has none of the user's files, so a flag that takes one offers the built-in ones.
 * @type {Record<string, string[] | undefined>}
 */
const builtInFiles = { scene: builtIn(".scene"), drawing: builtIn(".csv") };

/**
 * The flag as the page offers it, or nothing if it is of no use there.
 * @param {Flag} flag
 * @returns {Flag[]}
 */
function offer(flag) {
    const choices = builtInFiles[flag.name];
    if (choices) return [{ ...flag, choices, help: "one of the built-in files" }];
    const needsFile =
        flag.placeholder === "FILE" || ["method", "step-height", "max-slope"].includes(flag.name);
    return needsFile ? [] : [flag];
}

/**
 * @param {string} name
 * @param {string[]} args
 */
async function start(name, ...args) {
    const path = join(site, "sims", name);
    return startSim(
        { script: await import(pathToFileURL(`${path}.js`).href), wasmBinary: readFileSync(`${path}.wasm`) },
        args,
    );
}

/** @param {string} page */
const read = (page) => readFileSync(join(root, "docs", page), "utf8").replaceAll("\r", "");

/** @param {string} markdown */
const plain = (markdown) =>
    markdown
        .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
        .replace(/[`*]/g, "")
        .replace(/\s+/g, " ");

/**
 * @param {string} name
 * @param {string} group
 * @param {string} page
 * @returns {Promise<Entry>}
 */
async function simEntry(name, group, page) {
    const { about, flags } = (await start(name)).description;
    const takesLevel = name === "your_level";
    // The rest of the text is about the command line.
    const [firstSentence] = about.split(/(?<=\.)\s/);
    const manual = `manual/docs/${page.replace(".md", ".html")}`;
    return {
        kind: "sim",
        name,
        group,
        about: firstSentence,
        manual,
        flags: takesLevel ? flags : flags.flatMap(offer),
        dials: [],
        takesLevel,
    };
}

const catalog = [await simEntry("your_level", "Bring your own", "baking.md")];

// In the table of sims, a row in bold starts a group. Each other row ends with its link.
let group = "";
for (const [, first, link] of read("sims.md").matchAll(
    /^\| (\*\*.*?|\[?`\w+`.*?) \|(?:.*\]\((.*)\) \|$)?/gm,
)) {
    if (first.startsWith("**")) group = plain(first);
    else if (link && names.includes(plain(first)) && first !== "`gallery`")
        catalog.push(await simEntry(plain(first), group, link));
}
const missing = names.filter((name) => name !== "gallery" && !catalog.some((entry) => entry.name === name));
if (missing.length > 0) throw new Error(`the table in docs/sims.md lacks ${missing}`);

for (const section of read("gallery.md").split(/^## /m)) {
    for (const [, title, caption, name] of section.matchAll(
        /^### (.*)\n\n((?:.+\n)+)\n!\[.*\]\(images\/gallery\/(\w+)/gm,
    )) {
        const { knobs } = (await start("gallery", "--behavior", name)).panel();
        catalog.push({
            kind: "behavior",
            name,
            group: section.split("\n")[0],
            about: plain(caption).trim(),
            manual: `manual/docs/gallery.html#${plain(title).toLowerCase().replaceAll(" ", "-")}`,
            flags: [],
            dials: knobs.map(({ name: path, range, choices }) => ({
                name: path,
                range,
                choices,
                ...helpFor(path, choices.length === 0),
            })),
            takesLevel: false,
        });
    }
}
writeFileSync(join(site, "catalog.json"), JSON.stringify(catalog));
