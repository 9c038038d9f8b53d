// The club's ordinary tables, which any member can open.

import { fullName } from "../games/registry.js";
import { drawPicture } from "../lobby/pictures.js";
import { onPress } from "../page/actions.js";
import { orRefuse } from "../page/notices.js";
import { drawList, fill, part } from "../page/template.js";
import { isolated, joined } from "./wording.js";

/** @import { Follower } from "./following.js" */
/** @import { Club } from "./state.js" */

/**
 * @param {HTMLElement} panel
 * @param {Club} club
 * @param {Follower} follower
 */
export function mountTables(panel, club, follower) {
  onPress(part(panel, ".open-table"), () => openTableForm(club));

  club.onChange(({ tables, you, tournament }) => {
    const isPlaying = you.status === "playing";
    part(panel, ".open-table").hidden = isPlaying;
    fill(panel, { ".tables-note": isPlaying ? "These wait until you have played your stage." : "Play here does not count for the season. Every member sees these tables." });
    drawList(part(panel, "ul"), tables, {
      template: "club-table",
      key: ({ table }) => table,
      draw(row, listed) {
        const { table, name, opened_by } = listed;
        fill(row, { ".table-name": name ?? fullName(listed), ".detail": joined([name && fullName(listed), `opened by ${isolated(opened_by.name)}`]) });
        drawPicture(row, listed.game);
        part(row, ".join").hidden = part(row, ".watch").hidden = isPlaying;
        part(row, ".call").hidden = !club.isOrganiser || tournament?.phase === "playing";
        part(row, ".unlist").hidden = !club.isOrganiser && opened_by.player !== you.player;
        onPress(part(row, ".join"), () => follower.go(table, true));
        onPress(part(row, ".watch"), () => follower.go(table, false));
        onPress(part(row, ".call"), () => club.send({ type: "call", table }));
        onPress(part(row, ".unlist"), () => club.send({ type: "unlist_club_table", table }));
      },
    });
  });
}

/** @param {Club} club */
async function openTableForm(club) {
  const [{ openCreateForm }, { presets }] = await Promise.all([
    orRefuse(import("../lobby/create-form.js"), "the form"),
    club.connection.ask({ type: "presets" }, "presets"),
  ]);
  if (club.signal.aborted) return;
  const dialog = openCreateForm(presets, async (command) => {
    if (command.type === "create") await club.send({ type: "open_club_table", preset: command.preset, rules: command.rules, name: command.name });
    dialog.close();
  });
  // A club's table is always private and never stacked, and its opener sits down.
  for (const selector of ["div:has(> label > [name=private])", "details:has([name=stack])"]) part(dialog, selector).hidden = true;
}
