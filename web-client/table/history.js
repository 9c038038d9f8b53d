// The table's finished rounds, a page at a time, and the links that download them.

import { onPress } from "../page/actions.js";
import { needMarkup } from "../page/markup.js";
import { orRefuse, showRefusal } from "../page/notices.js";
import { drawList, fill, part } from "../page/template.js";
import { capitalised } from "../page/words.js";
import { endsRound, isFullHost, watchForRestores } from "./facts.js";
import { openReplay } from "./replay.js";

/** @import { GameView } from "../games/contract.js" */
/** @import { About, Table, Widget } from "./table.js" */

needMarkup(import.meta.url, "history.html", "history.css");

const ROUNDS_A_PAGE = 10;

const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountHistory(table) {
  const { root, connection, askInTurn, code } = table;
  const panel = part(root, "#history-panel");
  const firstPage = part(panel, ".first-page");
  const nextPage = part(panel, ".next-page");
  /** @type {GameView | undefined} Unknown until the first update. */
  let game;
  /** @type {About | undefined} */
  let about;
  /** @type {number | null} The page last asked for; null for the newest, which follows the play. */
  let before = null;
  let isHost = false;
  const isNewlyRestored = watchForRestores();

  for (const link of panel.querySelectorAll("a")) {
    // Without a byte order mark, Excel reads a CSV in the system's old code page.
    link.href = `t/${code}/${link.download}${link.download.endsWith(".csv") ? "?bom" : ""}`;
    link.download = `${code}-${link.download}`;
  }

  async function load() {
    if (!game || !about) return;
    const [{ traits }, { rules }] = [game, about];
    const { recount, replay } = await orRefuse(game.loadPast(), "the history");
    const isNewest = before === null;
    const { rounds, next } = await askInTurn({ type: "history", before, limit: ROUNDS_A_PAGE }, "history");
    drawList(part(panel, ".past-rounds"), rounds, {
      template: "past-round",
      key: ({ round }) => String(round),
      draw(row, past) {
        const title = `${capitalised(traits.round)} ${past.round}`;
        part(row, ".replay").ariaLabel = `Replay ${title.toLowerCase()}`;
        onPress(part(row, ".replay"), () => openReplay(title, replay(past, rules)));
        fill(row, { h2: title, time: moment.format(past.ended_at_ms) });
        part(row, ".account").replaceChildren(...recount(past, connection.me?.player, { table, isHost }));
      },
    });
    fill(panel, { ".none": `No ${traits.round} has finished here yet.` });
    part(panel, ".none").hidden = rounds.length > 0;
    firstPage.hidden = isNewest;
    nextPage.hidden = next === null;
    onPress(nextPage, () => turnTo(next));
  }

  /** @param {number | null} page */
  async function turnTo(page) {
    before = page;
    await load();
    panel.scrollTop = 0;
  }

  onPress(firstPage, () => turnTo(null));
  panel.addEventListener("opened", () => turnTo(null).catch(showRefusal));

  return (scene) => {
    const { view, you, events, skipped, rules } = scene.update;
    const isFirst = !game;
    ({ game, about } = scene);
    part(panel, ".proofs").hidden = view.stacked;
    const { round } = game.traits;
    part(panel, ".restored").hidden = !view.restored;
    fill(panel, { ".restored": `This table was restored from a backup. Any ${round} then in play is void, and its number is skipped.` });
    const isRestored = isNewlyRestored(view);
    if (isRestored) before = null;
    const isNewRole = isHost !== isFullHost(you);
    isHost = isFullHost(you);
    // An update with the rules follows a reconnect, during which rounds may have ended unseen.
    const changed = isFirst || isRestored || isNewRole || skipped || rules || events.some(endsRound);
    if (changed && before === null && !panel.hidden) load().catch(showRefusal);
  };
}
