// Widgets whose modules are fetched only when they are first needed.

import { orRefuse, showRefusal } from "../page/notices.js";
import { part } from "../page/template.js";

/** @import { Scene, Table, Widget } from "./table.js" */
/** @typedef {() => Promise<(table: Table) => Widget>} Loader */

/**
 * @param {Table} table
 * @param {Loader} load
 */
export function deferred(table, load) {
  /** @type {Widget | undefined} */
  let widget;
  /** @type {Scene | undefined} */
  let latest;
  /** @type {Promise<void> | undefined} */
  let loading;

  async function mount() {
    const mountWidget = await orRefuse(load(), "part of the page");
    if (table.signal.aborted) return;
    widget = mountWidget(table);
    if (latest) widget({ ...latest, update: { ...latest.update, events: [] } });
  }

  return {
    need: () => (loading ??= mount()),
    /** @type {Widget} */
    draw(scene) {
      latest = scene;
      widget?.(scene);
    },
  };
}

/**
 * @param {Table} table
 * @param {string} name
 * @param {Loader} load
 */
export function deferredPanel(table, name, load) {
  const panel = part(table.root, `#${name}-panel`);
  const { need, draw } = deferred(table, load);
  async function open() {
    await need();
    panel.classList.remove("unloaded");
    if (!panel.hidden) panel.dispatchEvent(new Event("opened"));
  }
  panel.classList.add("unloaded");
  panel.addEventListener("opened", () => open().catch(showRefusal), { once: true });
  return { need, draw };
}
