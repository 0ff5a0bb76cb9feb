// Loads main.js, or says why it cannot. It is not a module, because a page opened as a file cannot load those.

/** @param {string} cause */
function sayNotLoaded(cause) {
    const message = document.getElementById("message");
    if (message) message.textContent = `The playground could not load: ${cause}`;
}

if (location.protocol === "file:") {
    sayNotLoaded("it was opened as a file, and needs a web server. Use ./run play.");
} else if (typeof WebAssembly !== "object") {
    sayNotLoaded("this browser has no WebAssembly, or it is turned off.");
} else {
    import("./main.js").catch((/** @type {Error} */ error) => sayNotLoaded(error.message));
}
