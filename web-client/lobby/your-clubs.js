// The list of the player's own clubs.

import { clubUrl } from "../page/address.js";
import { needMarkup } from "../page/markup.js";
import { clone, drawList, fill, part } from "../page/template.js";
import { ago } from "./your-tables-wording.js";

/** @import { YourClub } from "../types/protocol.js" */

needMarkup(import.meta.url, "clubs.html", "clubs.css");

/** So few that the games stay in view on a phone. */
const SHOWN_AT_FIRST = 3;

/**
 * @param {HTMLElement} section
 * @param {YourClub[]} clubs
 * @param {(url: string) => void} goToClub
 */
export function drawYourClubs(section, clubs, goToClub) {
  if (!section.firstChild) section.append(clone("your-clubs"));
  const [list, more] = [part(section, "ul"), part(section, ".more")];
  const shown = section.dataset.all ? clubs : clubs.slice(0, SHOWN_AT_FIRST);
  section.hidden = clubs.length === 0;
  more.hidden = shown.length === clubs.length;
  more.onclick = () => {
    section.dataset.all = "shown";
    drawYourClubs(section, clubs, goToClub);
    list.children[SHOWN_AT_FIRST]?.querySelector("button")?.focus();
  };
  drawList(list, shown, {
    template: "your-club",
    key: ({ club }) => club,
    draw(row, { club, name, visited_at_ms }) {
      // A visit is stored only to within an hour.
      const minutes = (Date.now() - visited_at_ms) / 60_000;
      fill(row, { bdi: name, ".detail": `${club} · ${minutes < 60 ? "in the last hour" : ago(minutes)}` });
      part(row, "button").onclick = () => goToClub(clubUrl(club));
    },
  });
}
