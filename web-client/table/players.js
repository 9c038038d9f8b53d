// Who is seated, with the viewer's own options and the host's.

import { takeName } from "../link/naming.js";
import { onPress, onSubmit } from "../page/actions.js";
import { counted } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";
import { mountBots } from "./bots.js";
import { endMatch } from "./ending.js";
import { badgeText, isFullHost, knownSeats, matchStage, ownSeat } from "./facts.js";
import { mountTableName } from "./table-name.js";
import { drawWatchers, kickPerson } from "./watchers.js";

/** @import { Request } from "../types/protocol.js" */
/** @import { Table, Widget } from "./table.js" */

const GUEST = /^Guest[ \d]*$/;

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountPlayers(table) {
  const { root, connection, move } = table;
  const drawBots = mountBots(table);
  const drawTableName = mountTableName(table);
  const panel = part(root, "#players-panel");
  const nameField = part(panel, ".rename input", HTMLInputElement);
  /** @param {Request} command */
  const send = (command) => connection.ask(command, "update");

  panel.addEventListener("opened", () => (nameField.value = connection.name));
  onSubmit(part(panel, ".rename"), () => takeName(connection, nameField));
  onPress(part(panel, ".sit-out"), () => send({ type: "sit_out" }));

  return (scene) => {
    drawBots(scene);
    drawTableName(scene);
    const { update, about, game } = scene;
    const { view, you } = update;
    const { seats, unlisted } = knownSeats(update);
    // Removing a player from a match must not decide it for the host, or settle a duel's pot.
    const mayRemove = isFullHost(you) && (matchStage(view) !== "under_way" || (you.seat === null && view.game !== "duel" && !view.rounds));
    fill(panel, { ".unlisted": unlisted > 0 ? `And ${counted(unlisted, "other player")}.` : "" });
    drawList(part(panel, "ul"), seats, {
      template: "player",
      key: ({ player }) => player,
      draw(row, { seat, player, name, away, sitting_out, bot, autopilot }) {
        const facts = [seat === you.seat && "you", seat === view.host && "host", away && "away"];
        fill(row, { ".name": name, ".detail": [...facts, sitting_out && "sitting out"].filter(Boolean).join(" · ") });
        const verb = bot ? "Remove" : "Kick";
        fill(row, { ".badge": badgeText({ bot, autopilot }), ".kick": verb });
        const kick = part(row, ".kick");
        kick.hidden = !mayRemove || (about.standing && !bot) || seat === you.seat;
        kick.setAttribute("aria-label", `${verb} ${name}`);
        onPress(kick, () => (bot ? send({ type: "kick", player }) : kickPerson(connection, { player, name })));
      },
    });

    drawWatchers(panel, connection, you);

    const own = ownSeat(update);
    const isNameFixed = own && !about.rules.chat && !GUEST.test(own.name);
    const whyFixed = isNameFixed ? "Chat is off at this table, so names stay as they are." : own && game.silence?.(update);
    part(panel, ".rename").hidden = Boolean(whyFixed);
    fill(panel, { ".name-fixed": whyFixed || "" });
    part(panel, ".sit-out").hidden = !own || own.sitting_out || Boolean(view.tournament);
    part(panel, ".again").hidden = !you.actions.includes("again") || Boolean(you.out || matchStage(view));
    // Where chips would be thrown away, `move` asks, with the amounts.
    onPress(part(panel, ".again"), () => (you.again_discards || confirm("Start a new run with a fresh bank?")) && move({ type: "again" }));
    // A host who has no seat has this button below the felt.
    part(panel, ".end-match").hidden = !you.may_end || you.seat === null;
    onPress(part(panel, ".end-match"), () => endMatch(connection, update));
    part(panel, ".lock").hidden = !isFullHost(you) || (about.standing && !view.locked);
    fill(panel, { ".lock": view.locked ? "Unlock table" : "Lock table" });
    onPress(part(panel, ".lock"), () => send({ type: "lock", locked: !view.locked }));
  };
}
