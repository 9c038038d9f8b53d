// The verdict on each decision: the latest beside the moves, and earlier ones in the trainer's panel.

import { clone, fill, part } from "../page/template.js";

/** @import { Table, Widget } from "../table/table.js" */
/** @import { Event, Grade, Standard } from "../types/protocol.js" */

const GRADES_KEPT = 30;

/** @type {Event["type"][]} What the player does that leaves a verdict behind. */
const MOVING_ON = ["bet", "moved", "insured"];

/** @type {Record<Standard, string>} */
const STANDARDS = { off: "", basic: "basic strategy", exact: "exact play", count: "your count" };

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountGrades({ root, hear, code, training }) {
  const latest = part(root, ".latest-grade");
  const earlier = part(root, ".grades");
  let wasTest = false;
  let isPlaying = false;

  function drawStandard() {
    const isGraded = isPlaying && training.standard !== "off";
    part(root, ".grading").hidden = !isGraded;
    fill(root, { ".standard-note": `${training.test ? "Test: graded" : "Graded"} against ${STANDARDS[training.standard]}.` });
  }

  training.onChange(() => {
    if (training.standard === "off" || (training.isTested && !wasTest)) {
      latest.replaceChildren();
      earlier.replaceChildren();
    }
    wasTest = training.isTested;
    drawStandard();
  });

  hear("grade", (grade) => {
    if (grade.table !== code) return;
    latest.replaceChildren(gradeRow(grade));
    // A list of right answers would be a crib.
    if (!training.isTested) earlier.prepend(gradeRow(grade));
    earlier.children[GRADES_KEPT]?.remove();
  });

  return ({ update: { you, events }, autopilot }) => {
    const movedOn = events.some((event) => MOVING_ON.includes(event.type) && "seat" in event && event.seat === you.seat);
    if (movedOn || events.some(({ type }) => type === "poker_dealt")) latest.replaceChildren();
    isPlaying = you.seat !== null && !autopilot;
    drawStandard();
  };
}

/** @param {Grade} grade */
function gradeRow({ correct, reason }) {
  const row = clone("grade");
  row.classList.toggle("wrong", !correct);
  fill(row, { ".mark": correct ? "Right" : "Mistake", ".why": reason });
  return row;
}
