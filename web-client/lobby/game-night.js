// Founds a club with an evening's tournament set up, and goes there.

import { takeName } from "../link/naming.js";
import { Refused } from "../link/refused.js";
import { onSubmit } from "../page/actions.js";
import { clubUrl } from "../page/address.js";
import { openDialog } from "../page/dialog.js";
import { needMarkup } from "../page/markup.js";
import { showRefusal } from "../page/notices.js";
import { part } from "../page/template.js";

/** @import { Screen } from "../main.js" */

needMarkup(import.meta.url, "clubs.html");

/**
 * Asks for a name first, if the organiser has none.
 * @param {Screen} screen
 */
export async function startGameNight(screen) {
  if (screen.connection.name) return found(screen);
  const form = part(openDialog("game-night-dialog"), "form");
  onSubmit(form, async () => {
    await takeName(screen.connection, part(form, "input", HTMLInputElement));
    await found(screen);
  });
}

/** @param {Screen} screen */
async function found({ connection, signal, goToClub }) {
  /** @param {string} [name] */
  const create = (name) => connection.ask({ type: "create_club", name }, "club");
  const { club } = await create(connection.name ? `${connection.name}’s game night` : undefined).catch((error) => {
    // That name may be too long, or its owner muted. The server then names the club.
    if (!Refused.as(error, "bad_value", "not_allowed")) throw error;
    return create();
  });
  // The club exists by now, and its page can set a tournament up too.
  await connection.ask({ type: "create_tournament", programme: "evening" }, "club").catch(showRefusal);
  if (!signal.aborted) goToClub(clubUrl(club));
}
