// The table screen: hands each update to the game's view and to the widgets that every game shares.

import { loadGame } from "../games/registry.js";
import { ignoreStrayTaps } from "../page/actions.js";
import { showRefusal } from "../page/notices.js";
import { clone, part } from "../page/template.js";
import { TrainingSettings } from "../training/settings.js";
import { mountTraining } from "../training/training.js";
import { heedWarnings } from "../training/warning.js";
import { mountBank } from "./bank.js";
import { mountBar } from "./bar.js";
import { mountBots } from "./bots.js";
import { mountChat } from "./chat.js";
import { ownSeat } from "./facts.js";
import { mountHistory } from "./history.js";
import { mountLog } from "./log.js";
import { mountPanels } from "./panels.js";
import { mountPlayers } from "./players.js";
import { mountSeating } from "./seating.js";
import { mountStandings } from "./standings.js";
import { mountStatus } from "./status.js";

/** @import { GameView } from "../games/contract.js" */
/** @import { Screen } from "../main.js" */
/** @import { Autopilot, Request, Update } from "../types/protocol.js" */

/** @typedef {Required<Pick<Update, "preset" | "private" | "standing" | "rules" | "invite">>} About */
/** @typedef {(scene: Scene) => void} Widget */

/**
 * All that a widget draws from.
 * @typedef {object} Scene
 * @property {Update} update
 * @property {About} about
 * @property {GameView} game
 * @property {Autopilot | null | undefined} autopilot The viewer's own, while it plays.
 */

/**
 * What a widget is given. `move` answers the prompt on show.
 * @typedef {Screen & { code: string, move: (command: Request) => Promise<unknown>, training: TrainingSettings }} Table
 */

/**
 * @param {Screen} screen
 * @param {string} code
 * @param {Update} [arrival]
 */
export function showTable(screen, code, arrival) {
  const { root, connection, signal } = screen;
  root.replaceChildren(clone("table"));
  const dock = part(root, ".dock");
  ignoreStrayTaps(dock);
  /** @type {About | undefined} */
  let about;
  /** @type {GameView | undefined} */
  let game;
  let prompt = 0;

  /** @param {Request} command */
  const move = (command) => heedWarnings(screen, { ...command, prompt });
  const training = new TrainingSettings(connection);
  const table = { ...screen, code, move, training };
  const panels = [mountLog, mountChat, mountStandings, mountHistory, mountPlayers, mountBots];
  const widgets = [mountBar, mountStatus, mountBank, ...panels, mountSeating].map((mount) => mount(table));
  widgets.push(...mountTraining(table), mountPanels(table));

  /** @param {Update} update */
  async function show(update) {
    // Opening a drill from here is answered by another table.
    if (update.table !== code) return;
    // Updates that wait here for the game's module carry on in the order they came.
    const { mount } = await loadGame(update.view.game);
    if (update.rules) about = /** @type {About} */ (update);
    if (signal.aborted || !about) return;
    game ??= mount({ ...table, felt: part(root, ".felt"), controls: part(root, ".controls") });
    part(root, ".table").dataset.game = update.view.game;

    const focused = document.activeElement;
    prompt = update.you.prompt;
    if (update.rules) training.arrive(about, update.view, game.traits);
    const autopilot = ownSeat(update)?.autopilot;
    for (const draw of widgets) draw({ update, about, game, autopilot });
    game.draw(update, about);
    // The button just pressed is often gone now; the next Tab should still find the moves.
    const isPassedOn = document.activeElement !== focused && document.activeElement !== document.body;
    const isGone = focused?.closest("[hidden]") && focused.closest(".dock, .felt");
    if (isGone && !isPassedOn) dock.focus({ preventScroll: true });
  }

  connection.on("update", signal, (update) => show(update).catch(showRefusal));
  if (arrival) show(arrival).catch(showRefusal);
}
