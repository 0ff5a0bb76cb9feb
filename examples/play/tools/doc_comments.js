// A knob's help and unit, from the doc comment of its field.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../../..");
const headers = readdirSync(join(root, "include"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".hpp") && !file.includes("detail"))
    .map((file) => join(root, "include", file));
const source = [...headers, join(root, "examples/gallery/tuning.hpp")]
    .map((file) => readFileSync(file, "utf8"))
    .join("");

/**
 * The first that a comment's first sentence matches. The gallery is in meters, kilograms and seconds.
 * @type {[RegExp, string][]}
 */
const units = [
    [/\b(weight|factor|share)\b|from 0 to 1/i, ""],
    [/mass times distance per time squared/i, "N"],
    [/radians per time/i, "rad/s"],
    [/distance per time/i, "m/s"],
    [/radians/i, "rad"],
    [/\btime\b/i, "s"],
    [/distance|length|width|farther/i, "m"],
];

/**
 * @param {string} struct
 * @param {string} name
 */
function fieldOf(struct, name) {
    const body = source.match(new RegExp(`^struct ${struct} \\{$[^]*?^\\};`, "m"))?.[0];
    const found = body?.match(
        new RegExp(`((?:^ *///.*\\n)*) +(?:steer::)?(\\w+)\\S* ${name}(?:\\{\\}| = .*?);(.*)`, "m"),
    );
    if (!found) throw new Error(`${struct} has no field ${name}`);
    const [, above, type, beside] = found;
    return {
        type,
        comment: `${above}${beside}`
            .replace(/\s*\/\/\/<?\s*/g, " ")
            .replaceAll("`", "")
            .trim(),
    };
}

/**
 * Throws if the comment is missing, or names no unit for a number.
 * @param {string} name A path from `gallery::Tuning`, such as "flee.panic_distance".
 * @param {boolean} isNumber
 */
export function helpFor(name, isNumber) {
    const { comment } = name
        .split(".")
        .reduce(({ type }, field) => fieldOf(type, field), { type: "Tuning", comment: "" });
    const unit = isNumber ? units.find(([pattern]) => pattern.test(comment.split(". ")[0]))?.[1] : "";
    if (!comment || unit === undefined)
        throw new Error(`the doc comment of ${name} must give its unit: "${comment}"`);
    return { help: comment, unit };
}
