// Adds help with play to the table screen: hints, odds, the trainer and the autopilot.

import { showRefusal } from "../page/notices.js";
import { clone, fill, part } from "../page/template.js";
import { deferred, deferredPanel } from "../table/deferred.js";
import { mountAutopilot } from "./autopilot.js";
import { mountHint } from "./hint.js";

/** @import { Table, Widget } from "../table/table.js" */

/**
 * @param {Table} table
 * @returns {Widget[]}
 */
export function mountTraining(table) {
  // What comes and goes lies above the moves, so that they stay under the thumb.
  part(table.root, ".controls").before(clone("coaching"));
  part(table.root, ".dock").append(clone("autopilot"));
  part(table.root, ".side").append(clone("odds-side"), clone("trainer-side"));

  const grading = [
    deferred(table, async () => (await import("./grades.js")).mountGrades),
    deferred(table, async () => (await import("./quiz.js")).mountQuiz),
  ];
  mountTestNotice(table);
  table.training.onChange(() => {
    if (table.training.standard === "off") return;
    // In turn, so that no grade comes before there is a place for it.
    table.inTurn(() => Promise.all(grading.map(({ need }) => need()))).catch(showRefusal);
  });

  return [
    mountHint(table),
    ...grading.map(({ draw }) => draw),
    mountAutopilot(table),
    deferredPanel(table, "odds", async () => (await import("./odds-panel.js")).mountOddsPanel).draw,
    deferredPanel(table, "trainer", async () => (await import("./trainer-panel.js")).mountTrainerPanel).draw,
  ];
}

/** @param {Table} table */
function mountTestNotice({ root, training }) {
  const ender = part(root, ".end-test");
  ender.onclick = () => training.chooseTest(false);
  training.onChange(() => {
    const isElsewhere = training.isTested && !training.test;
    const wait = training.testStage === "awaiting_shuffle" ? "Quizzes on the count begin after the next shuffle." : "";
    fill(root, { ".test-notice": isElsewhere ? "No help here while you take a test in another tab or on another device." : wait });
    ender.hidden = !isElsewhere;
  });
}
