// Feeds a game's charts with live odds, which it asks for only while they can be seen.

import { orRefuse, showRefusal } from "../page/notices.js";
import { fill, part } from "../page/template.js";

/** @import { OddsView } from "../games/contract.js" */
/** @import { Scene, Table, Widget } from "../table/table.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountOddsPanel({ root, hear, signal, code, training }) {
  const panel = part(root, "#odds-panel");
  /** @type {Scene | undefined} */
  let latest;
  /** @type {OddsView | undefined} Loaded when the panel is first opened. */
  let charts;

  async function fit() {
    if (!charts && latest?.game.odds && !panel.hidden) {
      const mountOdds = await orRefuse(latest.game.odds.load(), "the odds");
      if (charts || signal.aborted) return;
      charts = mountOdds(panel, latest.about.rules);
      charts.follow(latest.update);
    }
    charts?.withhold(!training.helps);
    training.wantOdds(Boolean(charts) && !panel.hidden && !document.hidden);
  }

  const refit = () => fit().catch(showRefusal);
  panel.addEventListener("opened", refit);
  panel.addEventListener("closed", refit);
  document.addEventListener("visibilitychange", refit, { signal });
  training.onChange(() => {
    const where = training.test ? "" : ", which you are taking in another tab or on another device";
    const why = training.allowed ? `The odds are hidden during a test${where}.` : "This table’s rules allow no advice.";
    fill(panel, { ".withheld": training.helps ? "" : why });
    refit();
  });
  hear("advice", (advice) => {
    if (advice.table === code && training.helps) charts?.advise(advice);
  });

  return (scene) => {
    const isFirst = !latest;
    latest = scene;
    charts?.follow(scene.update);
    if (isFirst) refit();
  };
}
