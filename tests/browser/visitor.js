// What a person does and sees in the page, in the words on its controls.

import { fileURLToPath } from "node:url";

const FIRST_STATUS = {
  duel: "Waiting for players",
  "video-poker": "Bet and deal",
  "cows-and-bulls": /Start now|Start when|Waiting for players|Your guess/,
};

export class Visitor {
  constructor(page, font) {
    this.page = page;
    this.font = font;
  }

  /** The address of the table that this visitor is at. */
  get link() {
    return this.page.url();
  }

  get code() {
    return this.link.split("/").at(-1);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).click();
  }

  /** Starts a game from the lobby, by its preset's name there: "trainer", "duel", "video poker", "Cows & Bulls". */
  async play(preset) {
    await this.seesGames();
    const choice = this.page.locator(".presets").getByRole("radio", { name: preset });
    if ((await choice.count()) > 0) await choice.check();
    await this.press(`Play ${preset}`);
  }

  /** Waits for the lobby to have heard from the server. */
  seesGames() {
    return this.sees(".presets .play:enabled");
  }

  /** Presses a button that asks first, answers, and gives the question. */
  async pressAndAnswer(name, isAgreed, within = this.page) {
    const asked = this.page.waitForEvent("dialog").then(async (question) => {
      await (isAgreed ? question.accept() : question.dismiss());
      return question.message();
    });
    await within.getByRole("button", { name, exact: true }).click();
    return asked;
  }

  /** Guesses by keyboard in Cows & Bulls. */
  async guess(digits) {
    await this.sees(".status", "Your guess");
    await this.page.keyboard.type(digits);
    await this.page.keyboard.press("Enter");
    await this.sees(".guess .digits, .secret .digits", digits);
  }

  type(label, text) {
    return this.page.getByRole("textbox", { name: label }).fill(text);
  }

  /** Waits until something that the selector finds is on show with this text. */
  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).filter({ visible: true }).first().waitFor();
  }

  seesNo(selector) {
    return this.page.locator(selector).first().waitFor({ state: "hidden" });
  }

  hasBank(amount) {
    return this.sees(".own-bank b", new RegExp(`^${amount}$`));
  }

  /** The texts of everything on show that the selector finds. */
  reads(selector) {
    return this.page.locator(selector).filter({ visible: true }).allTextContents();
  }

  cards(selector) {
    return this.page.locator(`${selector} .card`).evaluateAll((cards) => cards.map((card) => card.ariaLabel));
  }

  /** Fills in the create form. Without a turn timer, a slow machine cannot time anybody out. */
  async draftTable({ name = "Ada", preset = "casino", rules = {}, stack = "", listed = false } = {}) {
    await this.type("Your name", name);
    await this.press("Create a table");
    await this.page.getByLabel("Start from").selectOption(preset);
    await this.page.locator("[name=advice]").waitFor();
    for (const summary of await this.page.locator("summary").all()) await summary.click();
    const untimed = preset === "video-poker" ? {} : { turn_seconds: "" };
    for (const [rule, value] of Object.entries({ ...untimed, ...rules, stack, private: !listed })) {
      const field = this.page.locator(`[name=${rule}]`);
      if (typeof value === "boolean") await field.setChecked(value);
      else if (await field.evaluate((element) => element.matches("select"))) await field.selectOption(String(value));
      else await field.fill(String(value));
    }
  }

  async createTable(options) {
    await this.draftTable(options);
    await this.press("Open the table");
    await this.sees(".status", FIRST_STATUS[options?.preset] ?? "Place your bet");
  }

  /** Answers the question that an invite link asks. */
  async comeIn(name, choice = "Sit down") {
    await this.page.getByRole("dialog").getByLabel("Your name").fill(name);
    await this.press(choice);
    await this.seesNo("dialog");
  }

  /** Goes back to a table by the lobby's list of one's own. */
  returnTo(code) {
    return this.page.locator(".your-table .return", { hasText: code }).click();
  }

  async bet(amount, button = "Bet") {
    await this.page.getByLabel("Amount to bet").fill(String(amount));
    await this.press(button);
  }

  async say(text) {
    await this.openPanel("Chat");
    await this.type("Message", text);
    await this.press("Send");
  }

  /** The names on the tabs. */
  async tabs() {
    return (await this.reads(".tabs button")).map((name) => name.trim());
  }

  /** The rules that the create form offers. */
  offeredRules() {
    return this.page.locator(".rule-fields [name]").evaluateAll((fields) => fields.map(({ name }) => name).sort());
  }

  async openPanel(name) {
    await this.page.locator(".table .tabs button", { hasText: name }).click();
    await this.seesNo(".panel.unloaded:not([hidden])");
  }

  choose(name) {
    return this.page.getByRole("radio", { name }).check();
  }

  /** Waits for a chart of columns to have this one, in the words that a screen reader gets. */
  hearsColumn(chart, text) {
    return this.page.locator(`${chart} .spoken`, { hasText: text }).first().waitFor({ state: "attached" });
  }

  /** Waits for a line chart to be described so. */
  hearsLine(chart, description) {
    return this.page.locator(chart).getByRole("img", { name: description }).waitFor();
  }

  async addBot(style) {
    const seated = await this.page.locator(".seat").count();
    await this.page.getByLabel("Bot style").selectOption(style);
    await this.press("Add a bot");
    await this.page.locator(".seat").nth(seated).waitFor();
  }

  async startAutopilot(style, until) {
    await this.press("Autopilot");
    await this.page.getByRole("dialog").getByLabel("Style").selectOption(style);
    await this.page.getByLabel("Until").selectOption(until);
    await this.press("Start");
    await this.seesNo("dialog");
  }

  /** Bets and stands, at a table stacked so that this ends the round. */
  async standThrough(round, bet = 25) {
    await this.bet(bet);
    await this.sees(".round", new RegExp(`^Round ${round}$`));
    await this.press("Stand");
    await this.sees(".status", "Place your bet");
  }

  /** For people to look at; nothing compares it. */
  screenshot(name) {
    const file = `screenshots/${this.font.name}/${name}-${this.page.viewportSize().width}.png`;
    return this.page.screenshot({ path: fileURLToPath(new URL(file, import.meta.url)) });
  }
}
