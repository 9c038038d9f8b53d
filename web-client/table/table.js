// The table screen: hands each update to the game's view and to the widgets that every game shares.

import { mountFairness } from "../fairness/fairness.js";
import { loadGame } from "../games/loading.js";
import { orRefuse, showRefusal, showUnlessOffline } from "../page/notices.js";
import { clone, part } from "../page/template.js";
import { mountCues } from "../sound/cues.js";
import { heedWarnings } from "../training/heeding.js";
import { TrainingSettings } from "../training/settings.js";
import { mountTraining } from "../training/training.js";
import { agreesToDiscard, mountBank } from "./bank.js";
import { mountBar } from "./bar.js";
import { deferredPanel } from "./deferred.js";
import { endsRound, ownSeat } from "./facts.js";
import { mountLog } from "./log.js";
import { mountMissed } from "./missed.js";
import { Pacer } from "./pacer.js";
import { mountPanels } from "./panels.js";
import { mountRestores } from "./restores.js";
import { mountSeating } from "./seating.js";
import { mountStatus } from "./status.js";
import { guardTaps } from "./taps.js";
import { mountWakeLock } from "./wake-lock.js";

/** @import { GameView } from "../games/contract.js" */
/** @import { Connection, Frame } from "../link/connection.js" */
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
 * @property {boolean} isDealing The update is a moment on the way to the server's, and its moves are not open.
 */

/**
 * What a widget is given. The connection runs ahead of the cards on show, so whatever could give away an outcome is
 * heard or asked for through these.
 * @typedef {object} Dealings
 * @property {string} code
 * @property {(command: Request) => Promise<void>} move Answers the prompt on show.
 * @property {TrainingSettings} training
 * @property {Pacer["inTurn"]} inTurn
 * @property {Connection["ask"]} askInTurn
 * @property {<T extends typeof COACHING[number] | "chat" | "recent_chat">(type: T, listener: (frame: Frame<T>) => void) => void} hear
 * @typedef {Screen & Dealings} Table
 */

const COACHING = /** @type {const} */ (["advice", "grade", "quiz"]);
/** How long a result stays before a deal that the viewer did not ask for sweeps it away. */
const RESULT_MS = 1400;

/**
 * @param {Screen} screen
 * @param {string} code
 * @param {Update} [arrival]
 */
export function showTable(screen, code, arrival) {
  const { root, connection, signal } = screen;
  root.replaceChildren(clone("table"));
  const dock = part(root, ".dock");
  const drawGuard = guardTaps(dock);
  const pacer = new Pacer(signal);
  const frames = new EventTarget();
  /** @type {About | undefined} */
  let about;
  /** @type {GameView | undefined} */
  let game;
  /** @type {Update | undefined} */
  let shown;
  let resultUntilMs = 0;
  /** The game and rules that the page was built for. */
  let terms = "";
  let isReloading = false;

  /** @type {Table} */
  const table = {
    ...screen,
    code,
    async move(command) {
      if (command.type === "again" && shown && !agreesToDiscard(shown.you)) return;
      await sendMove({ ...command, prompt: shown?.you.prompt ?? 0 });
    },
    training: new TrainingSettings(connection, signal),
    inTurn: (task) => pacer.inTurn(task),
    askInTurn: (command, type) => connection.ask(command, type).then((answer) => pacer.inTurn(() => answer)),
    hear: (type, listener) => frames.addEventListener(type, (event) => listener(/** @type {any} */ (event).detail)),
  };
  const sendMove = heedWarnings(table);
  const chat = deferredPanel(table, "chat", async () => (await import("./chat.js")).mountChat);
  const players = deferredPanel(table, "players", async () => (await import("./players.js")).mountPlayers);
  const { audit, checkPast } = mountFairness(table);
  const widgets = [
    ...[mountBar, mountStatus, mountBank, mountLog, mountSeating, mountRestores, mountCues].map((mount) => mount(table)),
    chat.draw,
    deferredPanel(table, "standings", async () => (await import("./standings.js")).mountStandings).draw,
    deferredPanel(table, "history", async () => (await import("./history.js")).mountHistory).draw,
    players.draw,
    ...mountTraining(table),
    mountPanels(table),
    mountMissed(table, checkPast),
    mountWakeLock(table),
    ...(screen.inClub ? [screen.inClub(table)] : []),
  ];

  /**
   * @param {Update} update
   * @param {boolean} isDealing
   */
  function draw(update, isDealing) {
    if (signal.aborted || !about || !game) return;
    const focused = document.activeElement;
    shown = update;
    table.training.follow(update.you);
    if (update.rules) table.training.arrive(about, update.view, game.traits);
    drawGuard(update.you.prompt, isDealing);
    const autopilot = ownSeat(update)?.autopilot;
    for (const widget of widgets) widget({ update, about, game, autopilot, isDealing });
    game.draw(update, about);
    if (update.events.some(endsRound)) resultUntilMs = performance.now() + RESULT_MS;
    // The button just pressed is often gone now; the next Tab should still find the moves.
    const isPassedOn = document.activeElement !== focused && document.activeElement !== document.body;
    const isGone = focused?.closest("[hidden]") && focused.closest(".dock, .felt");
    if (isGone && !isPassedOn) dock.focus({ preventScroll: true });
  }

  /**
   * @param {Update} update
   * @param {number} cameMs
   * @param {boolean} isAsked
   */
  async function show(update, cameMs, isAsked) {
    const { mount } = await loadGame(update.view.game);
    const match = update.view.rounds ? await orRefuse(import("../games/match/fixed-length.js"), "the match") : undefined;
    if (update.rules) about = /** @type {About} */ (update);
    if (signal.aborted || !about) return;
    if (!game) {
      const stage = { ...table, felt: part(root, ".felt"), controls: part(root, ".controls") };
      game = match ? match.asFixedLength(stage, mount(stage)) : mount(stage);
    }
    part(root, ".table").dataset.game = update.view.game;

    const beats = (shown && pacer.hasTime && game.beats?.(shown, update)) || [];
    const restMs = beats.length > 0 && !isAsked ? Math.max(0, resultUntilMs - performance.now()) : 0;
    let wantedMs = beats.reduce((sum, { holdMs }) => sum + holdMs, restMs);
    await pacer.pause(restMs, wantedMs);
    wantedMs -= restMs;
    let told = 0;
    let { reason } = update.you;
    for (const { view, you, holdMs, eventsTold } of beats) {
      const events = update.events.slice(told, eventsTold);
      draw({ ...update, view, you: { ...you, reason }, events, time_left_ms: null }, true);
      [told, reason] = [eventsTold, undefined];
      await pacer.pause(holdMs, wantedMs);
      wantedMs -= holdMs;
    }
    const time_left_ms = update.time_left_ms && update.time_left_ms - (performance.now() - cameMs);
    draw({ ...update, you: { ...update.you, reason }, events: update.events.slice(told), time_left_ms }, false);
  }

  /**
   * @param {Update} update
   * @param {Request} [answered]
   */
  function receive(update, answered) {
    // Opening a drill from here is answered by another table.
    if (update.table !== code) return;
    if (update.rules) arrive(update);
    if (isReloading) return;
    const cameMs = performance.now();
    if (answered?.type === "autopilot") pacer.catchUp();
    pacer.play(update, () => show(update, cameMs, Boolean(answered))).catch(showRefusal);
    audit(update, answered);
  }

  /** @param {Frame<"watchers">} frame It comes with no update. */
  function showWatchers({ table: its, watching, watchers }) {
    if (its !== code || !shown || !about || !game) return;
    shown = { ...shown, you: { ...shown.you, watching, watchers } };
    players.draw({ update: { ...shown, events: [] }, about, game, autopilot: ownSeat(shown)?.autopilot, isDealing: false });
  }

  /** @param {Update} update The first on a socket. */
  function arrive({ view, rules }) {
    const termsNow = JSON.stringify([view.game, rules]);
    // The operator has given a standing table another game, or other rules.
    isReloading = (terms ||= termsNow) !== termsNow;
    if (isReloading) location.reload();
    else if (rules?.chat) recallChat().catch(showUnlessOffline);
  }

  async function recallChat() {
    const recent = await connection.ask({ type: "recent_chat" }, "recent_chat");
    if (recent.lines.length > 0) await chat.need().then(() => pass(recent));
  }

  /** @param {{ type: string }} frame */
  const pass = (frame) => frames.dispatchEvent(new CustomEvent(frame.type, { detail: frame }));
  for (const type of COACHING) connection.on(type, signal, (frame) => pacer.inTurn(() => pass(frame)));
  connection.on("chat", signal, (frame) => chat.need().then(() => pass(frame), showRefusal));
  connection.on("watchers", signal, (frame) => pacer.inTurn(() => showWatchers(frame)));
  connection.on("update", signal, receive);
  if (arrival) receive(arrival);
}
