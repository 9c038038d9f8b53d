// The pages of someone who is not in the club: the one that asks their name, and the one that says why they cannot come in.

import { takeName } from "../link/naming.js";
import { Refused } from "../link/refused.js";
import { onPress, onSubmit } from "../page/actions.js";
import { showRefusal } from "../page/notices.js";
import { clone, fill, part } from "../page/template.js";
import { deviceCodeIn } from "../page/typed.js";
import { spacedCode } from "./wording.js";

/** @import { Screen } from "../main.js" */
/** @typedef {(memberCode: string) => Promise<void>} Recover */

/**
 * @param {Screen} screen
 * @param {string} code
 * @param {() => Promise<void>} enter
 * @param {Recover} recover
 */
export function askAtTheDoor({ root, connection }, code, enter, recover) {
  const door = clone("club-door");
  const field = part(door, "input", HTMLInputElement);
  fill(door, { ".code": spacedCode(code) });
  onSubmit(part(door, "form"), async () => {
    // Someone who may not take a name still comes in.
    await takeName(connection, field).catch((error) => {
      if (!Refused.as(error, "not_allowed")) throw error;
      showRefusal(error);
    });
    await enter();
  });
  door.append(memberCodeForm(recover));
  root.replaceChildren(door);
  document.title = "Join a game night · cardroom";
  field.focus();
}

/**
 * @param {Screen} screen
 * @param {{ heading: string, why: string }} texts
 * @param {() => Promise<void>} enter
 * @param {Recover} [recover]
 */
export function showShutOut({ root, goToLobby }, { heading, why }, enter, recover) {
  const page = clone("club-shut-out");
  fill(page, { h1: heading, ".why": why });
  onPress(part(page, ".try-again"), enter);
  onPress(part(page, ".to-lobby"), goToLobby);
  if (recover) page.append(memberCodeForm(recover));
  root.replaceChildren(page);
  document.title = `${heading} · cardroom`;
  part(page, "h1").focus();
}

/** @param {Recover} recover */
export function memberCodeForm(recover) {
  const folded = clone("club-member-code");
  onSubmit(part(folded, "form"), () => recover(deviceCodeIn(part(folded, "input", HTMLInputElement).value)));
  return folded;
}
