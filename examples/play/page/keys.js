// The keys that a scene takes, and the buttons that stand in for them.

import { find, make } from "./dom.js";

/** @import { Control, Input } from "./types.js" */

const arrows = new Map([
    ["ArrowLeft", { x: -1, y: 0, sign: "←" }],
    ["ArrowUp", { x: 0, y: 1, sign: "↑" }],
    ["ArrowDown", { x: 0, y: -1, sign: "↓" }],
    ["ArrowRight", { x: 1, y: 0, sign: "→" }],
]);

export class Keys {
    /** @type {Control[]} */
    #controls = [];
    /** @type {Set<string>} */
    #heldArrows = new Set();
    /** Whether the focus got to where it is by the Tab key. If so, a control keeps the keys that work it. */
    #isTabbing = false;
    #onInput;
    #onSpace;

    /**
     * @param {(input: Input) => void} onInput
     * @param {() => void} onSpace
     */
    constructor(onInput, onSpace) {
        this.#onInput = onInput;
        this.#onSpace = onSpace;
        addEventListener("pointerdown", () => {
            this.#isTabbing = false;
        });
        addEventListener("keydown", (event) => this.#press(event));
        addEventListener("keyup", ({ key }) => this.#hold(key, false));
        addEventListener("blur", () => {
            for (const key of arrows.keys()) this.#hold(key, false);
        });
    }

    /** @param {Control[]} controls */
    show(controls) {
        this.#controls = controls;
        this.#heldArrows.clear();
        const items = [...controls, { key: "space", action: "pauses" }].map(({ key, action }) => {
            const hint = [make("kbd", {}, key), ` ${action}`];
            if (key === "arrows")
                return make("li", {}, ...[...arrows.keys()].map(this.#arrowButton), ...hint);
            if (key.length > 1) return make("li", {}, ...hint);
            const onclick = () => this.#onInput({ kind: "letter", letter: key });
            return make("li", {}, make("button", { type: "button", onclick }, ...hint));
        });
        find("hint", HTMLElement).replaceChildren(...items);
    }

    /** @param {string} key */
    #arrowButton = (key) => {
        const ariaLabel = key.replace("Arrow", "");
        const button = make(
            "button",
            { type: "button", className: "arrow", ariaLabel },
            arrows.get(key)?.sign ?? "",
        );
        button.onpointerdown = () => this.#hold(key, true);
        button.onpointerup = button.onpointerleave = () => this.#hold(key, false);
        button.oncontextmenu = (event) => event.preventDefault();
        return button;
    };

    /**
     * @param {string} key
     * @param {boolean} isDown
     */
    #hold(key, isDown) {
        if (this.#heldArrows.has(key) === isDown) return;
        this.#heldArrows[isDown ? "add" : "delete"](key);
        /** @param {"x" | "y"} axis */
        const sum = (axis) =>
            [...this.#heldArrows].reduce((total, each) => total + (arrows.get(each)?.[axis] ?? 0), 0);
        this.#onInput({ kind: "stick", x: sum("x"), y: sum("y") });
    }

    /**
     * @param {string} key
     * @param {Element} focused
     */
    #isForScene(key, focused) {
        if (focused.matches("[type=search]")) return false;
        if (key === " ")
            return !(this.#isTabbing && focused.matches("button, select, summary, [type=checkbox]"));
        const isArrow = arrows.has(key);
        if (isArrow && focused.matches(this.#isTabbing ? "input, select" : "[type=text]")) return false;
        return this.#controls.some((control) => control.key === (isArrow ? "arrows" : key));
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        const { target, ctrlKey, metaKey, altKey } = event;
        if (!(target instanceof Element) || altKey) return;
        if (event.key === "Tab") this.#isTabbing = true;
        const stage = find("stage", HTMLElement);
        if (event.key === "Enter" && target.matches("[type=text]")) stage.focus({ preventScroll: true });

        const isUndo = event.key === "z" && !target.matches("[type=text]");
        const key =
            ctrlKey || metaKey
                ? isUndo
                    ? "u"
                    : ""
                : event.key.length === 1
                  ? event.key.toLowerCase()
                  : event.key;
        if (!this.#isForScene(key, target)) return;
        event.preventDefault();
        // That ends the typing in a field, and keeps a button from taking the space when it comes up.
        if (target.matches("button, input, select, summary")) stage.focus({ preventScroll: true });
        if (arrows.has(key)) this.#hold(key, true);
        else if (key !== " ") this.#onInput({ kind: "letter", letter: key });
        else if (!event.repeat) this.#onSpace();
    }
}
