// Editing a plan's ramp by mouse, finger and keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";

import { betAt, enter, seesBets, seesPlan, visitPlan } from "./plan-steps.js";
import { PHONE, openRoom } from "./room.js";

const room = openRoom();

const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

/** Where a share of a bar ends. */
async function pointOn(bar, share) {
  const { x, y, width, height } = await bar.boundingBox();
  return { x: x + share * width, y: y + height / 2 };
}

test("a bet is typed, moved by key and dragged, and is priced without losing the focus or dimming the page", async () => {
  const ada = await visitPlan(room);
  const { keyboard, mouse } = ada.page;
  const best = await ada.page.locator(".crib-head .bets").textContent();
  await ada.page.locator(".plan").evaluate((page) => {
    new MutationObserver(() => (window.wasDimmed ||= page.matches(".outdated"))).observe(page, { attributes: true });
  });
  const { bar, amount } = betAt(ada, "+2");
  await amount.fill("");
  await keyboard.type("1,000");
  await seesBets(ada, /\+2:.1,000/);
  await ada.sees(".plan-verdict h2", "It wins, but risks too much");
  assert.ok(await hasFocus(amount));
  await amount.fill("４５");
  await bar.focus();
  await keyboard.press("ArrowRight");
  await seesBets(ada, /\+2:.50/);
  await keyboard.press("Home");
  await seesBets(ada, /\+2:.watch/);
  assert.ok(await hasFocus(bar));

  const [start, end] = [await pointOn(bar, 0.1), await pointOn(bar, 1.2)];
  const most = await bar.getAttribute("aria-valuemax");
  await mouse.move(start.x, start.y);
  await mouse.down();
  await mouse.move(end.x, end.y, { steps: 4 });
  await mouse.up();
  await seesBets(ada, new RegExp(`\\+2:.${most}`));

  await amount.fill("1");
  await keyboard.type("x");
  await ada.sees(".plan-ramp .refusal", "Write a bet like 25");
  await keyboard.press("Tab");
  assert.equal(await amount.inputValue(), most);

  await enter(ada, { bankroll: "" });
  await keyboard.type("20,000");
  await seesBets(ada, new RegExp(`\\+2:.${most}`));
  assert.ok(!(await ada.page.evaluate(() => window.wasDimmed)));

  await ada.page.reload();
  await ada.sees(".plan-ramp h2", "Your own ramp");
  await ada.press("Use the best");
  await seesBets(ada, best);
  await ada.press("Use your own");
  await seesBets(ada, new RegExp(`\\+2:.${most}`));
});

test("a finger drags a bar sideways and scrolls past it, and a ramp that never bets is refused", async () => {
  const ada = await visitPlan(room, PHONE, { hasTouch: true, isMobile: true });
  const screen = await ada.page.context().newCDPSession(ada.page);
  async function swipe(from, to) {
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    for (const share of [0.25, 0.5, 0.75, 1]) {
      const point = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  const { bar } = betAt(ada, "+3");
  await bar.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await swipe(await pointOn(bar, 0.8), await pointOn(bar, -0.1));
  await seesBets(ada, /\+3:.watch/);

  const [middle, scrolled] = [await pointOn(bar, 0.5), await ada.page.evaluate(() => scrollY)];
  await swipe(middle, { x: middle.x, y: middle.y - 120 });
  await ada.page.waitForFunction((before) => scrollY > before + 50, scrolled);
  assert.equal(await bar.getAttribute("aria-valuenow"), "0");

  for (const amount of await ada.page.locator(".ramp input").all()) await amount.fill("0");
  await ada.sees(".plan-ramp .refusal", "That ramp never bets.");
  await ada.page.reload();
  await seesPlan(ada);
  await ada.sees(".plan-ramp h2", "The best ramp");
});
