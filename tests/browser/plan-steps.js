// Opens the plan's page for a test, and fills it in.

/**
 * Has the page ask for plans of only so many rounds, from its next load: a whole one is too much for a debug build.
 * With 1, the first answer is final.
 */
export function shortenPlans({ page }, rounds = 1) {
  return page.context().addInitScript((most) => {
    const { stringify } = JSON;
    JSON.stringify = (value, ...rest) => stringify(value?.type === "plan" ? { ...value, rounds: most } : value, ...rest);
  }, rounds);
}

export function seesPlan(visitor) {
  return visitor.sees(".plan:not(.outdated) .simulation", /^Final/);
}

/** From the lobby. */
export async function openPlan(visitor) {
  await visitor.page.getByRole("link", { name: "Plan for a casino" }).click();
  await seesPlan(visitor);
}

export async function visitPlan(room, viewport, options) {
  const visitor = await room.visit("/", viewport, options);
  await shortenPlans(visitor);
  await visitor.page.goto(`${room.url}/plan`);
  await seesPlan(visitor);
  return visitor;
}

/** Sets fields by name, and unfolds their groups. */
export async function enter({ page }, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = page.locator(`.plan-form [name=${name}]`);
    if (!(await field.isVisible())) await page.locator(`details:has([name=${name}]) summary`).click();
    if (typeof value === "boolean") await field.setChecked(value);
    else if (await field.evaluate((element) => element.matches("select"))) await field.selectOption(String(value));
    else await field.fill(String(value));
  }
}

export function valueOf({ page }, name) {
  return page.locator(`.plan-form [name=${name}]`).inputValue();
}

/** The ramp's bar and its amount at a Hi-Lo count, such as "+2". */
export function betAt({ page }, count) {
  const name = `Bet at true count ${count}`;
  return { bar: page.getByRole("slider", { name, exact: true }), amount: page.getByRole("textbox", { name, exact: true }) };
}

/** Waits for the plan on show to have this ramp, in the words of its printed crib. */
export function seesBets({ page }, text) {
  return page.locator(".crib-head .bets", { hasText: text }).waitFor({ state: "attached" });
}
