// Keeps small values across reloads, or for the page's life where the browser refuses storage.

/** @type {Map<string, string>} */
const unstored = new Map();
const PREFIX = "cardroom.";
let isErased = false;

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 */
export function remembered(storage, name) {
  const key = PREFIX + name;
  return {
    get() {
      try {
        return unstored.get(key) ?? window[storage].getItem(key);
      } catch {
        return null;
      }
    },
    /** @param {string | null} value */
    set(value) {
      if (isErased) return;
      unstored.delete(key);
      try {
        if (value === null) window[storage].removeItem(key);
        else window[storage].setItem(key, value);
      } catch {
        if (value !== null) unstored.set(key, value);
      }
    },
  };
}

/**
 * Nothing more is kept until the page is loaded again, since work that is still under way could put something back.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {(name: string) => boolean} [isSpared]
 */
export function erase(storage, isSpared) {
  isErased = true;
  unstored.clear();
  try {
    for (const key of Object.keys(window[storage])) {
      if (key.startsWith(PREFIX) && !isSpared?.(key.slice(PREFIX.length))) window[storage].removeItem(key);
    }
  } catch {
    // Storage that is refused holds nothing.
  }
}
