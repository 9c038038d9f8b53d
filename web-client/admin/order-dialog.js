// Says what an order will do, and asks for its details: for someone on a row, or for whoever the operator types.

import { counted } from "../page/amounts.js";
import { openDialog } from "../page/dialog.js";
import { fill, part } from "../page/template.js";
import { capitalised } from "../page/words.js";
import { failureIn } from "./requests.js";
import { dateAndTime } from "./wording.js";

/** @import { Send } from "./dashboard.js" */

/**
 * @typedef {keyof typeof ORDERS} OrderName
 * @typedef {{ target: string, name: string, address?: string | null, place?: string }} Subject
 */

const WHO = "Name, id, address or range";
const PLAYER = "Name or id";
const CODE = "Code or link of a table or club";

/** What each order's target is, and what it does. */
const ORDERS = {
  kick: { target: WHO, effect: "Takes their seat, and sends them from the table or club. They can come back." },
  mute: { target: WHO, effect: "Keeps them from chatting and from naming anything, on the whole server." },
  unmute: { target: WHO, effect: "Lifts a mute." },
  ban: { target: WHO, effect: "Disconnects them, and keeps them off the whole server. Their banks are kept. They can return as a new player unless their address is banned." },
  unban: { target: WHO, effect: "Lifts a ban." },
  close: { target: CODE, effect: "Keeps everyone out. A table's hands are settled, and a club's tournament is cancelled. Banks, members and history are kept." },
  reopen: { target: CODE, effect: "Lets people in again." },
  export: { target: PLAYER, effect: "Saves a file of all that the server keeps on them." },
  forget: { target: PLAYER, effect: "Deletes them from this server for good." },
};

/**
 * @param {OrderName} firstOrder
 * @param {Subject | undefined} subject
 * @param {object} means
 * @param {Send} means.send
 * @param {(words: string[]) => Promise<void>} means.carryOut
 * @param {(error: unknown) => void} means.sayFailure For an answer that comes after the dialog has gone.
 */
export function openOrderDialog(firstOrder, subject, { send, carryOut, sayFailure }) {
  const dialog = openDialog("order");
  /** @param {string} name */
  const field = (name) => part(dialog, `[name=${name}]`, HTMLInputElement);
  const [target, term, place, sure] = [field("target"), field("term"), field("place"), field("sure")];
  const [choice, button] = [part(dialog, "select", HTMLSelectElement), part(dialog, ".give")];
  choice.append(...Object.keys(ORDERS).map((name) => new Option(capitalised(name), name)));
  [choice.value, target.value, place.value] = [firstOrder, subject?.target ?? "", subject?.place ?? ""];
  const chosen = () => /** @type {OrderName} */ (choice.value);
  const hasTerm = () => ["mute", "ban"].includes(chosen());
  const hasPlace = () => hasTerm() || chosen() === "kick";

  function draw() {
    const order = chosen();
    const shown = {
      ".order-choice": !subject,
      ".target": !subject,
      ".whom": hasTerm() && Boolean(subject?.address),
      ".term": hasTerm(),
      ".place": subject ? order === "kick" : hasPlace(),
      ".forgetting": order === "forget",
    };
    for (const [selector, isShown] of Object.entries(shown)) part(dialog, selector).hidden = !isShown;
    [sure.disabled, sure.checked] = [order !== "forget", false];
    button.classList.toggle("danger", order === "forget");
    fill(dialog, { ".target span": ORDERS[order].target, ".effect": ORDERS[order].effect, ".give": capitalised(order), ".refusal": "" });
    if (order === "forget") countCopies();
  }

  /** The general warning stands by itself if the server does not say. */
  async function countCopies() {
    const copies = await send(["backups"]).then(({ backups }) => backups.copies, (error) => void failureIn(error));
    const oldest = copies?.at(-1);
    if (copies && oldest) fill(dialog, { ".copies": `The server has ${counted(copies.length, "backup")}, going back to ${dateAndTime(oldest.at_ms)}.` });
  }

  /** With `=` and `--`, nothing that is typed can be taken for a flag. */
  function words() {
    const isAddress = part(dialog, "[value=address]", HTMLInputElement).checked;
    return [
      chosen(),
      ...(hasTerm() && term.value.trim() ? [`--for=${term.value.trim()}`] : []),
      ...(hasPlace() && place.value.trim() ? [`--table=${place.value.trim()}`] : []),
      ...(chosen() === "forget" ? ["--yes"] : []),
      "--",
      (isAddress && subject?.address) || target.value.trim(),
    ];
  }

  part(dialog, "form").onsubmit = async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    fill(dialog, { ".refusal": "" });
    try {
      await carryOut(words());
      dialog.close();
    } catch (error) {
      if (dialog.open) fill(dialog, { ".refusal": failureIn(error).message });
      else sayFailure(error);
    } finally {
      button.ariaDisabled = "false";
    }
  };
  choice.onchange = draw;
  // Agreeing to forget one player is no agreement to forget another.
  target.oninput = () => (sure.checked = false);
  if (subject) fill(dialog, { "h2": `${capitalised(firstOrder)} ${subject.name}?`, ".their-address": `Everyone at ${subject.address}` });
  draw();
  (subject ? part(dialog, "h2") : choice).focus();
}
