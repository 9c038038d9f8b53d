// The screen that plans for a casino: sends what the form and the ramp say, and hands each plan to the parts that show it.

import { Refused } from "../link/refused.js";
import { setLive } from "../page/actions.js";
import { needMarkup } from "../page/markup.js";
import { showUnlessOffline } from "../page/notices.js";
import { clone, fill, part } from "../page/template.js";
import { drawCounts } from "./counts.js";
import { drawCrib } from "./crib.js";
import { storeDraft, storedDraft } from "./draft.js";
import { FieldFault } from "./fields.js";
import { PlanForm } from "./form.js";
import { mountIndexList } from "./index-list.js";
import { mountOutlook } from "./outlook.js";
import { Planner } from "./planner.js";
import { mountPractice } from "./practice.js";
import { mountProgress } from "./progress.js";
import { mountRampEditor } from "./ramp-editor.js";
import { mountSavedPlans } from "./saved-plans.js";
import { drawStrategyChart } from "./strategy-chart.js";
import { drawVerdict } from "./verdict.js";

/** @import { Screen } from "../main.js" */
/** @import { BettingPlan, PresetInfo, SavedPlan } from "../types/protocol.js" */

needMarkup(import.meta.url, "plan.html", "plan.css", "results.css", "print.css");

/** A change to one of these asks for the best ramp again: they mean nothing to another, or give its counts another meaning. */
const CHOOSES_RAMP = /^(preset|system|tag-.|spread|watches)$/;
const RETRY_MS = 3000;
/** On the way to 20,000 a field holds "20,0", so a fault is shown only once it has stood this long. */
const FAULT_MS = 800;

/** @param {Screen} screen */
export function showPlan(screen) {
  const { root, connection, signal } = screen;
  const page = clone("plan");
  root.replaceChildren(page);
  document.title = "Plan for a casino · cardroom";
  let isMounted = false;

  async function start() {
    if (isMounted || signal.aborted) return;
    try {
      const { presets } = await connection.ask({ type: "presets" }, "presets");
      if (isMounted || signal.aborted) return;
      isMounted = true;
      mountPlan(page, screen, presets);
    } catch (error) {
      showUnlessOffline(error);
      if (!Refused.as(error, "offline")) setTimeout(start, RETRY_MS);
    }
  }

  connection.onReady(signal, start);
  // The socket may have been welcomed while this module was on its way.
  if (connection.me) start();
}

/**
 * @param {HTMLElement} page
 * @param {Screen} screen
 * @param {PresetInfo[]} presets
 */
function mountPlan(page, screen, presets) {
  const draft = storedDraft();
  let { ownRamp, usesOwnRamp = false } = draft;
  let isNewGame = true;
  let drawnChart = "";
  let faultTimer = 0;

  const rampSection = part(page, ".plan-ramp");
  const [otherRamp, print] = [part(rampSection, ".other-ramp"), part(page, ".print")];
  const progress = mountProgress(page, screen.signal);
  const planner = new Planner(screen.connection, screen.signal, { onPlan: draw, onRefusal: refuse, onNewGame });
  const settle = () => planner.settle();
  const form = new PlanForm(presets, (name) => {
    if (CHOOSES_RAMP.test(name)) usesOwnRamp = false;
    ask();
  });
  const drawRamp = mountRampEditor(rampSection, (ramp) => {
    [ownRamp, usesOwnRamp] = [ramp, true];
    ask();
  });
  const drawOutlook = mountOutlook(part(page, ".plan-fan"));
  const drawIndices = mountIndexList(part(page, ".plan-indices"));
  const drawPractice = mountPractice(part(page, ".plan-practice"), screen, settle);
  const saved = clone("saved-plans");
  mountSavedPlans(saved, screen, { settle, open });

  /** @param {{ atOnce?: boolean }} [haste] */
  function ask(haste) {
    clearTimeout(faultTimer);
    storeDraft({ ...form.draft(), ownRamp, usesOwnRamp });
    fill(rampSection, { h2: usesOwnRamp ? "Your own ramp" : "The best ramp", ".other-ramp": usesOwnRamp ? "Use the best" : "Use your own" });
    otherRamp.hidden = !ownRamp;
    try {
      planner.want({ ...form.request(), ramp: usesOwnRamp ? ownRamp : undefined }, haste);
      form.showRefusal();
    } catch (error) {
      if (!(error instanceof FieldFault)) throw error;
      planner.want(undefined);
      refuse(error, false);
    }
  }

  /** @param {string} why */
  function outdate(why) {
    progress.outdate(why);
    setLive(print, false);
  }

  function onNewGame() {
    isNewGame = true;
    outdate("Working out this game…");
  }

  /**
   * @param {Refused} refusal
   * @param {boolean} willRetry
   */
  function refuse(refusal, willRetry) {
    clearTimeout(faultTimer);
    if (refusal.code === "offline") outdate("Waiting for the connection…");
    else if (willRetry) outdate(`${refusal.message} This page will ask again by itself.`);
    else faultTimer = setTimeout(showFault, FAULT_MS, refusal);
  }

  /** @param {Refused} refusal */
  function showFault(refusal) {
    const aboutRamp = refusal.message.match(/(That|A|The) ramp\b.*\./)?.[0];
    if (aboutRamp && !part(page, ".plan-results").hidden) fill(rampSection, { ".refusal": aboutRamp });
    else if (aboutRamp && usesOwnRamp) return switchRamp();
    else form.showRefusal(refusal);
    outdate(`No plan until the ${aboutRamp ? "ramp" : "form"} is put right.`);
  }

  /**
   * @param {BettingPlan} plan
   * @param {boolean} isAnswer
   */
  function draw(plan, isAnswer) {
    // The verdict above it changes in length, and not every browser holds the scroll to what is in use.
    const inUse = rampSection.querySelector(":focus");
    const top = inUse?.getBoundingClientRect().top ?? 0;
    drawParts(plan, isAnswer);
    const shift = inUse?.isConnected && top > 0 && top < innerHeight ? inUse.getBoundingClientRect().top - top : 0;
    if (Math.abs(shift) >= 1) scrollBy(0, shift);
  }

  /**
   * @param {BettingPlan} plan
   * @param {boolean} isAnswer
   */
  function drawParts(plan, isAnswer) {
    part(page, ".plan-results").hidden = false;
    setLive(print, true);
    if (isAnswer) form.learn(plan);
    progress.draw(plan, isAnswer);
    drawVerdict(part(page, ".plan-verdict"), plan);
    drawCrib(part(page, ".crib-head"), plan);
    drawRamp(plan, isNewGame);
    drawCounts(part(page, ".plan-counts"), plan);
    drawOutlook(plan);
    isNewGame = false;
    const chartText = JSON.stringify([plan.chart, plan.rules.insurance]);
    if (!plan.chart || chartText === drawnChart) return;
    drawnChart = chartText;
    drawStrategyChart(part(page, ".plan-chart"), plan.chart);
    drawIndices(plan.chart, plan.rules);
    drawPractice(plan.chart);
  }

  /** @param {SavedPlan} plan */
  async function open({ name, request }) {
    form.open(request, await planner.open(name));
    [ownRamp, usesOwnRamp, isNewGame] = [request.ramp ?? undefined, Boolean(request.ramp), true];
    ask({ atOnce: true });
  }

  function switchRamp() {
    usesOwnRamp = !usesOwnRamp;
    ask({ atOnce: true });
  }

  otherRamp.onclick = switchRamp;
  print.onclick = () => page.classList.contains("outdated") || window.print();
  part(page, ".plan-side").append(form.element, saved);
  form.restore(draft);
  ask({ atOnce: true });
}
