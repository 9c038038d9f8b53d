// Keeps small values across reloads, or for the page's life where the browser refuses storage.

/** @type {Map<string, string>} */
const unstored = new Map();

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 */
export function remembered(storage, name) {
  const key = `cardroom.${name}`;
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
