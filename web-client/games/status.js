// The two kinds of thing that a table can be waiting for.

/** @param {string} text What the viewer is to do. */
export const yours = (text) => ({ text, yours: true });

/** @param {string} text What the viewer is waiting for. */
export const waiting = (text) => ({ text, yours: false });
