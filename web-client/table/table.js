// The table screen: hands each update to the game's view and to the widgets that every game shares.

import { loadGame } from "../games/registry.js";
import { ignoreStrayTaps } from "../page/actions.js";
import { showRefusal } from "../page/notices.js";
import { clone, part } from "../page/template.js";
import { mountBank } from "./bank.js";
import { mountBar } from "./bar.js";
import { mountChat } from "./chat.js";
import { mountHistory } from "./history.js";
import { mountLog } from "./log.js";
import { mountPanels } from "./panels.js";
import { mountPlayers } from "./players.js";
import { mountSeating } from "./seating.js";
import { mountStandings } from "./standings.js";
import { mountStatus } from "./status.js";

/** @import { GameView } from "../games/registry.js" */
/** @import { Screen } from "../main.js" */
/** @import { Request, Update } from "../types/protocol.js" */

/** @typedef {Required<Pick<Update, "preset" | "private" | "standing" | "rules" | "invite">>} About */
/** @typedef {{ update: Update, about: About, game: GameView }} Scene All that a widget draws from. */
/** @typedef {(scene: Scene) => void} Widget */
/** @typedef {Screen & { code: string, move: (command: Request) => Promise<unknown> }} Table What a widget is given. */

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
  const move = (command) => connection.ask({ ...command, prompt }, "update");
  const table = { ...screen, code, move };
  const panels = [mountLog, mountChat, mountStandings, mountHistory, mountPlayers];
  const widgets = [mountBar, mountStatus, mountBank, ...panels, mountSeating].map((mount) => mount(table));
  mountPanels(table);

  /** @param {Update} update */
  async function show(update) {
    // Updates that wait here for the game's module carry on in the order they came.
    const { mount } = await loadGame(update.view.game);
    if (update.rules) about = /** @type {About} */ (update);
    if (signal.aborted || !about) return;
    game ??= mount({ felt: part(root, ".felt"), controls: part(root, ".controls"), move });

    const focused = document.activeElement;
    prompt = update.you.prompt;
    for (const draw of widgets) draw({ update, about, game });
    game.draw(update, about.rules);
    // The button just pressed is often gone now; the next Tab should still find the moves.
    if (dock.contains(focused) && focused?.closest("[hidden]")) dock.focus({ preventScroll: true });
  }

  connection.on("update", signal, (update) => show(update).catch(showRefusal));
  if (arrival) show(arrival).catch(showRefusal);
}
