// node write_page.js SITE: copies the page there. What uses three.js is packed together with it.

import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const [site] = process.argv.slice(2);
const page = join(import.meta.dirname, "../page");

cpSync(page, site, { recursive: true, filter: (path) => basename(path) !== "3d" });
cpSync(join(page, "../node_modules/three/LICENSE"), join(site, "3d/three.js-LICENSE.txt"));
await build({
    entryPoints: [join(page, "3d/view.js"), join(page, "3d/reader.js")],
    outdir: join(site, "3d"),
    bundle: true,
    format: "esm",
    minify: true,
});
