// Adds help with play to the table screen: hints, odds, the trainer and the autopilot.

import { clone, part } from "../page/template.js";
import { mountAutopilot } from "./autopilot.js";
import { mountGrades } from "./grades.js";
import { mountHint } from "./hint.js";
import { mountOddsPanel } from "./odds-panel.js";
import { mountQuiz } from "./quiz.js";
import { mountTrainerPanel } from "./trainer-panel.js";

/** @import { Table, Widget } from "../table/table.js" */

const WIDGETS = [mountHint, mountGrades, mountQuiz, mountAutopilot, mountOddsPanel, mountTrainerPanel];

/**
 * @param {Table} table
 * @returns {Widget[]}
 */
export function mountTraining(table) {
  // What comes and goes lies above the moves, so that they stay under the thumb.
  part(table.root, ".controls").before(clone("coaching"));
  part(table.root, ".dock").append(clone("autopilot"));
  part(table.root, ".side").append(clone("odds-side"), clone("trainer-side"));
  return WIDGETS.map((mount) => mount(table));
}
