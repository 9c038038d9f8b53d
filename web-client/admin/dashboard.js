// The frame around the sections: goes between them, keeps the one on show fresh, and says how the server is.

import { clone, fill, part } from "../page/template.js";
import { mountBackups } from "./backups.js";
import { mountBans } from "./bans.js";
import { mountClubs } from "./clubs.js";
import { mountHealth } from "./health.js";
import { mountOrders } from "./orders.js";
import { mountPlayers } from "./players.js";
import { startPolling } from "./polling.js";
import { failureIn } from "./requests.js";
import { mountTables } from "./tables.js";
import { dateAndTime, timeOfDay } from "./wording.js";

/** @import { Orders } from "./orders.js" */
/** @import { Report, Status } from "./reports.js" */

/**
 * @typedef {(words: string[]) => Promise<Report>} Send
 *
 * @typedef {object} Context What a section is handed.
 * @property {Send} send
 * @property {Orders} orders
 * @property {() => void} refresh
 * @property {string} code The table or club that the address names, or nothing.
 *
 * @typedef {object} Section
 * @property {string} heading
 * @property {number} everyMs
 * @property {() => string} [over] How far back it wants the status's samples.
 * @property {(status: Status) => Promise<void> | void} load
 * @property {() => void} [onNoStatus]
 */

/** @type {Map<string, (box: HTMLElement, context: Context) => Section>} */
const SECTIONS = new Map(Object.entries({ health: mountHealth, tables: mountTables, clubs: mountClubs, players: mountPlayers, bans: mountBans, backups: mountBackups }));

const RETRY_MS = 5000;

/**
 * @param {HTMLElement} screen
 * @param {{ send: Send, signOut: () => void, signal: AbortSignal }} signedIn
 */
export function showDashboard(screen, { send, signOut, signal }) {
  const root = clone("dashboard");
  screen.replaceChildren(root);
  const [box, restarted] = [part(root, ".section"), part(root, ".restarted")];
  /** @type {Map<string, HTMLElement>} */
  const boxes = new Map();
  /** @type {Map<string, Section>} Kept with their boxes, so that Back finds a search and its page as they were. */
  const sections = new Map();
  /** @type {Status | undefined} */
  let lastStatus;
  const orders = mountOrders(part(root, ".outcome"), send, () => refresh());
  let section = openSection();
  const refresh = startPolling(load, signal);

  function openSection() {
    const [, asked = "", code = ""] = location.hash.match(/^#(\w+)(?:\/(\w+))?$/) ?? [];
    const name = SECTIONS.has(asked) ? asked : "health";
    const key = `${name}/${code}`;
    const content = boxes.get(key) ?? document.createElement("div");
    const opened = sections.get(key) ?? (SECTIONS.get(name) ?? mountHealth)(content, { send, orders, code, refresh: () => refresh() });
    boxes.set(key, content);
    sections.set(key, opened);
    box.replaceChildren(content);
    box.dataset.section = name;
    for (const link of root.querySelectorAll("nav a")) link.ariaCurrent = String(link.getAttribute("href") === `#${name}` && "page");
    fill(root, { "h2": opened.heading, ".section-refusal": "", ".updated": "" });
    document.title = `${opened.heading} · cardroom operator`;
    return opened;
  }

  /** @param {Status} status */
  function drawStatus(status) {
    // Another node of a cluster has another start too, but not one that is later than the last answer.
    if (lastStatus && status.started_at_ms !== lastStatus.started_at_ms && status.started_at_ms >= lastStatus.now_ms) {
      const upgrade = status.version === lastStatus.version ? "" : ` It now runs ${status.version}, so reload this page.`;
      restarted.hidden = false;
      fill(restarted, { p: `The server was restarted on ${dateAndTime(status.started_at_ms)}.${upgrade}` });
    }
    lastStatus = status;
    fill(root, { ".trouble": "", ".fault": status.fault ? `The server has a fault: ${status.fault}` : "" });
  }

  async function load() {
    const asked = section;
    try {
      const { status } = await send(["status", "--over", asked.over?.() ?? "1min"]);
      drawStatus(status);
      if (asked === section) await asked.load(status);
      if (asked === section) fill(root, { ".section-refusal": "", ".updated": `As of ${timeOfDay(Date.now(), true)}` });
      box.classList.remove("stale");
      return asked.everyMs;
    } catch (error) {
      const { cause, message, waitMs } = failureIn(error);
      box.classList.add("stale");
      if (cause !== "refused") asked.onNoStatus?.();
      if (cause !== "refused") fill(root, { ".trouble": `${message} What is shown may be out of date. This page keeps trying.` });
      else if (asked === section) fill(root, { ".section-refusal": message });
      return Math.max(waitMs, cause === "refused" ? asked.everyMs : RETRY_MS);
    }
  }

  function followAddress() {
    document.querySelector("dialog")?.close();
    orders.clearOutcome();
    section = openSection();
    // The link that was followed may have gone with its section.
    if (!root.contains(document.activeElement)) part(root, "h2").focus();
    refresh();
  }

  addEventListener("hashchange", followAddress, { signal });
  part(root, ".refresh").onclick = refresh;
  part(root, ".type-order").onclick = () => orders.ask();
  part(root, ".sign-out").onclick = () => signOut();
  part(restarted, "button").onclick = () => (restarted.hidden = true);
}
