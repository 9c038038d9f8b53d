// What a person does on a club's pages.

import { PHONE } from "./room.js";

export const FRIENDS = ["Cy", "Dee Dee", "Eleanor", "Farouk", "Gus", "Hana", "Ibrahim", "Jo", "Kwame", "Léa", "Mateo", "Wilhelmina Featherstone"];

/** A stage in which no clock runs, so that a slow machine cannot time anybody out. */
export const untimed = (preset, rules) => ({ preset, rules: { turn_seconds: null, pace_ms: 0, ...rules } });

/** Founds a club from the lobby, and gives its organiser. */
export async function startGameNight(room, name = "Ada", viewport = PHONE) {
  const organiser = await room.visit("/", viewport);
  await organiser.seesGames();
  await organiser.type("Your name", name);
  await organiser.press("Start a game night");
  await organiser.sees(".invite-box .qr");
  return organiser;
}

export async function comeToClub(room, code, name, viewport = PHONE) {
  const guest = await room.visit(`/c/${code}`, viewport);
  await guest.type("Your name", name);
  await guest.press("Join");
  await guest.seesNo(".club-door");
  return guest;
}

export function openTab({ page }, name) {
  return page.locator(".club > .tabs button", { hasText: name }).click();
}

/** Bets what is offered and stands, or at video poker holds nothing, until the result or something else is on show. */
export async function playOut({ page }, end = page.locator(".match-result:not([hidden])")) {
  const moves = page.locator(".table .dock:not(.dealing) button").filter({ hasText: /^(Bet|Stake|Stand|No insurance|Deal|Draw)$/, visible: true });
  const live = moves.and(page.locator(":not([aria-disabled=true], [aria-busy], [aria-busy] *)"));
  for (;;) {
    await live.or(end).first().waitFor();
    if ((await end.count()) > 0) return;
    // The button may go between the look and the press, as another player's move ends the round.
    await live.evaluateAll((buttons) => buttons[0]?.click());
  }
}
