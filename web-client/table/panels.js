// Shows one side panel at a time, and tells it with an `opened` event.

import { part } from "../page/template.js";

/** @import { Table } from "./table.js" */

/** Matches `table.css`. A narrower screen has room for a panel only at the felt's expense, so there it can close. */
const beside = matchMedia("(width >= 60rem)");

/** @param {Table} table */
export function mountPanels({ root, signal }) {
  const tabs = [...part(root, ".tabs").querySelectorAll("button")];
  /** @type {HTMLElement | undefined} */
  let current;

  /** @param {HTMLElement | undefined} chosen */
  function open(chosen) {
    current = chosen;
    part(root, ".table").classList.toggle("panel-open", chosen !== undefined);
    for (const tab of tabs) {
      const panel = part(root, `#${tab.getAttribute("aria-controls")}`);
      tab.setAttribute("aria-expanded", String(tab === chosen));
      panel.hidden = tab !== chosen;
      if (tab === chosen) panel.dispatchEvent(new Event("opened"));
    }
  }

  const fit = () => open(beside.matches ? (current ?? tabs[0]) : undefined);
  for (const tab of tabs) tab.onclick = () => open(tab === current && !beside.matches ? undefined : tab);
  beside.addEventListener("change", fit, { signal });
  fit();
}
