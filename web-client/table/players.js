// Who is seated, with the viewer's own options and the host's.

import { takeName } from "../link/naming.js";
import { onPress, onSubmit } from "../page/actions.js";
import { counted } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";
import { mountBots } from "./bots.js";
import { badgeText, knownSeats, matchStage, ownSeat } from "./facts.js";

/** @import { Request } from "../types/protocol.js" */
/** @import { Table, Widget } from "./table.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountPlayers(table) {
  const { root, connection, move } = table;
  const drawBots = mountBots(table);
  const panel = part(root, "#players-panel");
  const nameField = part(panel, "input", HTMLInputElement);
  /** @param {Request} command */
  const send = (command) => connection.ask(command, "update");

  panel.addEventListener("opened", () => (nameField.value = connection.name));
  onSubmit(part(panel, ".rename"), () => takeName(connection, nameField));
  onPress(part(panel, ".sit-out"), () => send({ type: "sit_out" }));
  onPress(part(panel, ".again"), () => confirm("Give up this bank for a fresh one?") && move({ type: "again" }));

  return (scene) => {
    drawBots(scene);
    const { update, about } = scene;
    const { view, you } = update;
    const { seats, unlisted } = knownSeats(update);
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
        kick.hidden = !you.host || (about.standing && !bot) || seat === you.seat;
        kick.setAttribute("aria-label", `${verb} ${name}`);
        onPress(kick, () => (bot || confirm(`Kick ${name}? They cannot come back.`)) && send({ type: "kick", player }));
      },
    });

    const own = ownSeat(update);
    part(panel, ".sit-out").hidden = !own || own.sitting_out;
    part(panel, ".again").hidden = !you.actions.includes("again") || Boolean(you.out || matchStage(view));
    part(panel, ".lock").hidden = !you.host || (about.standing && !view.locked);
    fill(panel, { ".lock": view.locked ? "Unlock table" : "Lock table" });
    onPress(part(panel, ".lock"), () => send({ type: "lock", locked: !view.locked }));
  };
}
