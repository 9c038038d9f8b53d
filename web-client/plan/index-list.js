// A chart's indices in order of worth, after the one for insurance.

import { signed } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";
import { capitalised } from "../page/words.js";
import { departureOf } from "./departures.js";

/** @import { BettingPlan, StrategyChart } from "../types/protocol.js" */

/** The rest wait for a button, or for paper. */
const FIRST_SHOWN = 24;

/** @param {HTMLElement} section */
export function mountIndexList(section) {
  const [list, more] = [part(section, "ol"), part(section, ".all-indices")];
  let isWhole = false;

  function fold() {
    const rows = [...list.children];
    rows.forEach((row, place) => row.classList.toggle("folded", !isWhole && place >= FIRST_SHOWN));
    more.hidden = rows.length <= FIRST_SHOWN;
    more.textContent = isWhole ? `Show the first ${FIRST_SHOWN}` : `Show all ${rows.length}`;
  }

  more.onclick = () => {
    isWhole = !isWhole;
    fold();
    if (!isWhole) more.scrollIntoView({ block: "nearest" });
  };

  /**
   * @param {StrategyChart} chart
   * @param {BettingPlan["rules"]} rules
   */
  return (chart, { insurance }) => {
    const { indices = [], insurance_index } = chart;
    const advice = insurance_index == null ? "Never take insurance." : `Take insurance from ${signed(insurance_index)}.`;
    fill(section, { h2: indices.length > 0 ? "Indices, the most valuable first" : "Indices", ".insurance": insurance ? advice : "This game has no insurance." });
    part(section, ".worth-key").hidden = indices.length === 0;
    section.classList.toggle("long", indices.length > FIRST_SHOWN);
    drawList(list, indices, {
      template: "index-play",
      key: (_, place) => String(place),
      draw(row, play) {
        const { hand, up, index, below, from, worth } = play;
        const { unless } = departureOf(chart, play);
        const moves = `${unless ? `if no ${unless}, ` : ""}${from} from ${signed(index)}, else ${below}`;
        const gain = worth < 0.0005 ? "<0.001" : worth.toFixed(3);
        fill(row, { ".hand-name": `${capitalised(hand)} v ${up}`, ".play": moves, ".worth": gain });
      },
    });
    fold();
  };
}
