// From what was thrown to a message.

/** @param {unknown} error */
export function causeOf(error) {
    return error instanceof Error ? error.message : String(error);
}
