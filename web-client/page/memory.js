// Keeps small values across reloads, or for the page's life where the browser refuses storage.

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 */
export function remembered(storage, name) {
  const key = `cardroom.${name}`;
  /** @type {string | null} */
  let unstored = null;
  return {
    get() {
      try {
        return unstored ?? window[storage].getItem(key);
      } catch {
        return null;
      }
    },
    /** @param {string | null} value */
    set(value) {
      unstored = null;
      try {
        if (value === null) window[storage].removeItem(key);
        else window[storage].setItem(key, value);
      } catch {
        unstored = value;
      }
    },
  };
}
