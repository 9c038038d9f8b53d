// The dialog that sets a tournament up, from a programme and any changes to it.

import { fullName } from "../games/registry.js";
import { Refused } from "../link/refused.js";
import { pointOut } from "../lobby/create-form.js";
import { onSubmit } from "../page/actions.js";
import { openDialog } from "../page/dialog.js";
import { needMarkup } from "../page/markup.js";
import { clone, fill, part } from "../page/template.js";
import { labelText, numberIn } from "../page/typed.js";
import { capitalised } from "../page/words.js";
import { planOf } from "./plan.js";

/** @import { Dealing, PresetInfo, Scoring, StageGame, TournamentFormat } from "../types/protocol.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Club } from "./state.js" */

needMarkup(import.meta.url, "plan-form.html");

const USUAL_ROUNDS = 10;
const MOST_ROUNDS = 1000;
const MOST_STAGES = 20;
const LONGEST_BREAK_SECONDS = 3600;

/** @param {Club} club */
export async function openPlanForm(club) {
  const { connection } = club;
  const [{ programmes }, { presets }] = await Promise.all([
    connection.ask({ type: "programmes" }, "programmes"),
    connection.ask({ type: "presets" }, "presets"),
  ]);
  if (club.signal.aborted) return;
  const dialog = openDialog("plan-dialog");
  const form = part(dialog, "form");
  /** @param {string} name */
  const input = (name) => part(form, `[name=${name}]`, HTMLInputElement);
  /** @param {string} name */
  const select = (name) => part(form, `[name=${name}]`, HTMLSelectElement);
  const games = mountGames(form, presets);
  const fitFormat = () => (part(form, "label:has([name=stages])").hidden = select("format").value !== "points");

  /** @param {Plan} plan */
  function write(plan) {
    input("name").value = plan.name ?? "";
    games.write(plan.games);
    for (const name of /** @type {const} */ (["format", "deal", "score"])) select(name).value = plan[name];
    input("stages").value = plan.stages === plan.games.length ? "" : String(plan.stages ?? "");
    input("break_seconds").value = String(plan.break_seconds ?? "");
    input("advice").checked = Boolean(plan.advice);
    fitFormat();
  }

  /** @returns {Plan} */
  function read() {
    const format = /** @type {TournamentFormat} */ (select("format").value);
    return {
      name: input("name").value.trim() || null,
      games: games.read(),
      format,
      stages: format === "points" ? wholeNumber(input("stages"), 1, MOST_STAGES) : null,
      deal: /** @type {Dealing} */ (select("deal").value),
      score: /** @type {Scoring} */ (select("score").value),
      break_seconds: wholeNumber(input("break_seconds"), 0, LONGEST_BREAK_SECONDS),
      advice: input("advice").checked,
    };
  }

  const { tournament } = club.frame;
  const current = tournament ? programmes.find(({ title }) => title === tournament.name) : programmes[0];
  for (const programme of programmes) {
    const choice = part(form, ".programmes").appendChild(clone("plan-programme"));
    const onchange = () => write({ ...programme.plan, name: programme.title });
    fill(choice, { b: programme.title, ".summary": programme.summary });
    Object.assign(part(choice, "input"), { checked: programme === current, onchange });
    if (programme === current && !tournament) onchange();
  }
  if (tournament) write(planOf(tournament, presets));
  part(form, "details", HTMLDetailsElement).open = !current;
  select("format").onchange = fitFormat;

  onSubmit(form, async () => {
    for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
    try {
      await club.send({ type: "create_tournament", ...read() });
    } catch (error) {
      if (!Refused.as(error, "bad_value")) throw error;
      // The server names the two choices by their words in the protocol.
      const [, word] = error.message.match(/(?:^|: )(duplicate|skill) is for/) ?? [];
      const field = word && select(word === "skill" ? "score" : "deal");
      if (!field) throw error;
      pointOut(field);
      throw new Refused(error.code, capitalised(error.message.replace(word, `“${field.selectedOptions[0]?.text}”`)));
    }
    dialog.close();
  });
}

/**
 * The list of games, one a stage.
 * @param {HTMLElement} form
 * @param {PresetInfo[]} presets
 */
function mountGames(form, presets) {
  const [list, add] = [part(form, ".plan-games"), part(form, ".add-game")];
  /** @type {Map<HTMLElement, () => StageGame>} In the list's order. */
  const rows = new Map();

  function renumber() {
    [...rows.keys()].forEach((row, index) => {
      const game = `game ${index + 1}`;
      part(row, "select").ariaLabel = capitalised(game);
      part(row, "input").ariaLabel = `Rounds of ${game}`;
      Object.assign(part(row, "button"), { ariaLabel: `Remove ${game}`, disabled: rows.size === 1 });
    });
    add.hidden = rows.size >= MOST_STAGES;
  }

  /** @param {StageGame} game */
  function addRow({ preset, rules = {} }) {
    const row = list.appendChild(clone("plan-game"));
    const [picker, rounds] = [part(row, "select", HTMLSelectElement), part(row, "input", HTMLInputElement)];
    const isOneMatch = () => presets[picker.selectedIndex]?.game === "cows-and-bulls";
    picker.append(...presets.map((info) => new Option(fullName(info), info.preset)));
    picker.value = preset;
    picker.onchange = () => {
      rounds.disabled = isOneMatch();
      rounds.value = rounds.disabled ? "" : rounds.value || String(rules.rounds ?? USUAL_ROUNDS);
      rounds.placeholder = rounds.disabled ? "–" : String(USUAL_ROUNDS);
    };
    picker.dispatchEvent(new Event("change"));
    part(row, "button").onclick = () => {
      rows.delete(row);
      row.remove();
      renumber();
      add.focus();
    };
    rows.set(row, () => {
      // Rules that the form does not show, such as a program may have set, stay with their game.
      const kept = Object.entries(picker.value === preset ? rules : {}).filter(([rule]) => rule !== "advice" && rule !== "rounds");
      const length = isOneMatch() ? {} : { rounds: wholeNumber(rounds, 1, MOST_ROUNDS) ?? USUAL_ROUNDS };
      return { preset: picker.value, rules: { ...Object.fromEntries(kept), ...length } };
    });
    renumber();
    return picker;
  }

  add.onclick = () => addRow({ preset: [...list.querySelectorAll("select")].at(-1)?.value ?? "" }).focus();
  return {
    read: () => [...rows.values()].map((readRow) => readRow()),
    /** @param {StageGame[]} games */
    write(games) {
      rows.clear();
      list.replaceChildren();
      games.forEach(addRow);
    },
  };
}

/**
 * Null if the field is empty.
 * @param {HTMLInputElement} field
 * @param {number} least
 * @param {number} most
 */
function wholeNumber(field, least, most) {
  if (field.value.trim() === "") return null;
  try {
    const number = numberIn(field);
    if (Number.isInteger(number) && least <= number && number <= most) return number;
    throw new Refused("bad_value", `“${labelText(field)}” takes a whole number from ${least} to ${most.toLocaleString("en-US")}.`);
  } catch (error) {
    pointOut(field);
    throw error;
  }
}
