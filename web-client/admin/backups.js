// The schedule of backups, the copies that there are, and a button to take one.

import { clone, fill, part } from "../page/template.js";
import { mountList } from "./list.js";
import { dateAndTime, fileSize, span } from "./wording.js";

/** @import { Context, Section } from "./dashboard.js" */

/**
 * @param {HTMLElement} box
 * @param {Context} context
 * @returns {Section}
 */
export function mountBackups(box, { send, orders }) {
  const root = box.appendChild(clone("backups"));
  const draw = mountList(root, { noun: "backup", none: "There are no backups yet." });
  const button = part(root, ".back-up");
  button.onclick = () => orders.give(button, "backup");
  // A server that keeps its data in PostgreSQL has only a refusal to show.
  root.hidden = true;

  return {
    heading: "Backups",
    everyMs: 10_000,
    async load({ now_ms }) {
      const { backups, warnings } = await send(["backups"]);
      const { folder, every_seconds, keep, failure, copies } = backups;
      root.hidden = false;
      fill(root, {
        ".failure": failure ? `The last backup failed: ${failure}` : "",
        ".schedule": keep > 0 ? `Every ${span(1000 * every_seconds).replace(/^1 (\w+)$/, "$1")}, keeping ${keep}` : "Off",
        ".latest-copy": copies[0] ? `${span(now_ms - copies[0].at_ms)} ago` : "None",
        ".space": fileSize(copies.reduce((sum, { bytes }) => sum + bytes, 0)),
        ".folder": folder,
      });
      const rows = copies.map(({ name, bytes, at_ms }) => ({
        key: name,
        title: { text: dateAndTime(at_ms) },
        marks: [],
        facts: [{ text: name }, { text: fileSize(bytes) }],
        actions: {},
      }));
      draw(rows, warnings);
    },
  };
}
