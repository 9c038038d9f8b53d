// Turns the page's <template>s into elements.

/**
 * The element that a selector finds, which the markup guarantees.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function part(root, selector, kind) {
  const element = root.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The markup has no ${selector}.`);
  return /** @type {T} */ (element);
}

/** @param {string} id A template with one root element. */
export function clone(id) {
  return part(document.importNode(part(document, `#${id}`, HTMLTemplateElement).content, true), "*");
}

/**
 * Sets the text of the elements that the selectors find.
 * @param {ParentNode} root
 * @param {Record<string, string>} texts
 */
export function fill(root, texts) {
  for (const [selector, text] of Object.entries(texts)) {
    const element = part(root, selector);
    // A screen reader repeats a live region that is written again, even with the same words.
    if (element.textContent !== text) element.textContent = text;
  }
}

/**
 * Makes a list's children match some items. An item whose key stays keeps its element, and so its focus, a press in
 * progress and a finished animation.
 * @template T
 * @param {HTMLElement} list
 * @param {readonly T[]} items
 * @param {object} rows
 * @param {string} rows.template
 * @param {(item: T, index: number) => string} rows.key
 * @param {(row: HTMLElement, item: T, index: number) => void} rows.draw
 */
export function drawList(list, items, { template, key, draw }) {
  const keys = new Set(items.map(key));
  const kept = new Map();
  for (const row of [...list.children]) {
    const its = row.getAttribute("data-key") ?? "";
    if (keys.has(its)) kept.set(its, row);
    else row.remove();
  }
  items.forEach((item, index) => {
    /** @type {HTMLElement} */
    const row = kept.get(key(item, index)) ?? clone(template);
    row.dataset.key = key(item, index);
    draw(row, item, index);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}
