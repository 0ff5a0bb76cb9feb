// node write_manual.js SITE: writes the manual as HTML into SITE/manual, for the playground's links.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const root = join(import.meta.dirname, "../../..");
const manual = join(process.argv[2], "manual");

const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
        if (token.type !== "link") return;
        const isInManual =
            /^#|^[\w./]*(\.md|\.svg|\.png)(#|$)/.test(token.href) && !token.href.includes("tests/");
        if (isInManual) token.href = token.href.replace(/\.md\b/, ".html");
        // The site has no source files, so a link to one becomes its text.
        else if (!token.href.startsWith("https:")) Object.assign(token, { type: "em" });
    },
});

cpSync(join(root, "docs/images"), join(manual, "docs/images"), { recursive: true });
const pages = [".", "docs"].flatMap((folder) =>
    readdirSync(join(root, folder)).map((file) => join(folder, file)),
);
for (const page of pages.filter((file) => file.endsWith(".md"))) {
    const up = page.startsWith("docs") ? "../.." : "..";
    const text = readFileSync(join(root, page), "utf8");
    const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${marked.parseInline(text.match(/^# (.*)/)?.[1] ?? page)}</title>
<link rel="icon" href="${up}/icon.svg">
<link rel="stylesheet" href="${up}/base.css">
<link rel="stylesheet" href="${up}/manual.css">
<p><a href="${up}/">Playground</a> · <a href="${up}/manual/README.html#manual">Manual</a></p>
${marked.parse(text)}`;
    writeFileSync(join(manual, page.replace(/md$/, "html")), html);
}
