// The bar above the felt: which table this is, and its rules and invite.

import { presetName } from "../games/registry.js";
import { onPress } from "../page/actions.js";
import { openDialog } from "../page/dialog.js";
import { orRefuse } from "../page/notices.js";
import { clone, fill, part } from "../page/template.js";
import { DRILLS } from "../training/drills.js";

/** @import { Table, Widget } from "./table.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountBar(table) {
  const { root, connection, code } = table;
  const bar = part(root, ".bar");
  fill(bar, { ".code": code });

  onPress(part(bar, ".show-settings"), async () => {
    (await orRefuse(import("../settings/dialog.js"), "the settings")).openSettings(table);
  });
  onPress(part(bar, ".show-rules"), async () => {
    const { lines } = await connection.ask({ type: "rules" }, "text");
    const list = part(openDialog("rules-dialog"), "ul");
    for (const line of lines.filter((text) => text.trim())) {
      list.append(Object.assign(clone("line"), { textContent: line }));
    }
  });

  return ({ update: { view }, about, game }) => {
    const facts = [view.locked && "locked", view.name && code, presetName(about.preset), about.private && "private"];
    if (!table.inClub) fill(bar, { ".code": view.name ?? code, ".detail": facts.filter(Boolean).join(" · ") });
    part(bar, ".show-invite").hidden = Boolean(table.inClub || view.tournament);
    part(root, ".stacked").hidden = !view.stacked;
    const drill = view.drill && `Drill table: it deals only ${DRILLS[view.drill].deals}.`;
    fill(root, { ".stacked": drill ?? `Stacked table: its creator chose the first ${game.traits.stack}.` });
    onPress(part(bar, ".show-invite"), async () => {
      (await orRefuse(import("./invite.js"), "the invite")).openInvite(connection, code, about.invite);
    });
  };
}
