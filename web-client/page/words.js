// Puts names and phrases into sentences.

const list = new Intl.ListFormat("en-GB");

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string[]} names */
export function listed(names) {
  return list.format(names);
}
