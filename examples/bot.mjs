// A bot for a table or a club's tournament. To make it your own, change `strategy`.
//
// node bot.mjs ws://localhost:7076/ws CASINO 10
// node bot.mjs http://localhost:7076/c/CODE NAME --stand 16
//
// For a private server, set CARDROOM_PASSWORD.
// It needs no package. Node 20 needs a flag: node --experimental-websocket bot.mjs …

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

/** @import { Action, DealerView, Guess, HandView, Update } from "../web-client/types/protocol.js" */
/** @import { ClubFrame, ClubResults, Reply, Request } from "../web-client/types/protocol.js" */

const RECONNECT_TRIES = 300;
const USAGE = `usage: bot.mjs ws://HOST:PORT/ws TABLE ROUNDS [--stand TOTAL]
       bot.mjs CLUB_LINK NAME [--stand TOTAL]
A club's link ends in /c/CODE.`;

/**
 * One of `actions`, for a hand of blackjack. `hand` and `dealer` have `cards`, `total` and `soft`.
 * @param {HandView} hand @param {DealerView} dealer @param {Action[]} actions @param {number} standOn
 * @returns {"hit" | "stand" | "double" | "split" | "surrender"}
 */
function strategy(hand, dealer, actions, standOn) {
  return hand.total < standOn ? "hit" : "stand";
}

/**
 * The next move in any game, or null while there is nothing to do.
 * @param {Update} update @param {number} standOn @returns {Request | null}
 */
function choose({ you, view }, standOn) {
  const may = (/** @type {Action} */ action) => you.actions.includes(action);
  if (view.game === "blackjack") {
    const own = view.seats.find(({ seat }) => seat === you.seat);
    const hand = own?.hands[you.hand ?? 0];
    // A bet can be changed until the deal, so `bet` stays open after it is placed.
    if (may("bet") && (own?.bet || own?.bet_hidden)) return null;
    if (may("stand") && hand) return { type: strategy(hand, view.dealer, you.actions, standOn) };
  }
  if (may("bet")) return { type: "bet", amount: Number(you.min_bet) };
  if (may("insure")) return { type: "insure", take: false };
  if (may("hit")) return { type: Number(you.total) < standOn ? "hit" : "stand" };
  if (may("deal")) return { type: "deal", coins: 1 };
  if (may("draw") && view.game === "video-poker") {
    const ranks = view.cards.map((card) => card[0]);
    const isPaired = (/** @type {number} */ at) => ranks.filter((rank) => rank === ranks[at - 1]).length > 1;
    return { type: "draw", hold: [1, 2, 3, 4, 5].filter(isPaired) };
  }
  if (may("guess")) {
    // Those that start with 0 come last, since some arenas refuse them.
    for (let number = 1000; number < 11000; number++) {
      const digits = String(number).slice(-4);
      if (new Set(digits).size === 4 && you.guesses?.every((guess) => fits(digits, guess))) return { type: "guess", digits };
    }
  }
  return may("top_up") && view.phase === "betting" ? { type: "top_up" } : null;
}

/** @param {string} secret @param {Guess} guess */
function fits(secret, { digits, bulls, cows }) {
  const inPlace = [...secret].filter((digit, at) => digit === digits[at]).length;
  return inPlace === bulls && [...secret].filter((digit) => digits.includes(digit)).length === bulls + cows;
}

/** Has a message that is fit to show. */
class Stopped extends Error {}
class Disconnected extends Stopped {}

/** Sends one command at a time. A frame stands alone, so it keeps only the latest of each type. */
class Client {
  /** @type {{ update?: Update, club?: ClubFrame, left_club?: Reply }} */
  latest = {};
  /** @type {Reply[]} */
  unread = [];
  isLost = false;
  wake = () => {};

  /** @param {string} url @param {(frame: Reply) => void} [onFrame] */
  constructor(url, onFrame) {
    this.onFrame = onFrame;
    this.socket = new WebSocket(url);
    this.socket.onopen = () => this.wake();
    this.socket.onmessage = ({ data }) => {
      this.unread.push(JSON.parse(data));
      this.wake();
    };
    this.socket.onerror = this.socket.onclose = () => {
      this.isLost = true;
      this.wake();
    };
    process.removeAllListeners("SIGINT").once("SIGINT", () => {
      this.socket.onerror = this.socket.onclose = () => process.exit(130);
      if (this.isLost || this.socket.readyState !== WebSocket.OPEN) process.exit(130);
      this.socket.onmessage = null;
      this.close();
    });
  }

  async wait() {
    if (this.isLost) throw new Disconnected(`Cannot play at ${this.socket.url}: there is no connection.`);
    await new Promise((resolve) => (this.wake = () => resolve(null)));
  }

  async receive() {
    let frame;
    while (!(frame = this.unread.shift())) await this.wait();
    Object.assign(this.latest, { [frame.type]: frame });
    this.onFrame?.(frame);
    return frame;
  }

  /** @param {Request} command @returns {Promise<any>} */
  async ask(command) {
    while (this.socket.readyState === WebSocket.CONNECTING) await this.wait();
    for (;;) {
      if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify({ ...command, id: 1 }));
      let answer = await this.receive();
      while (!answer.id && answer.type !== "error") answer = await this.receive();
      if (answer.type !== "error") return answer;
      if (answer.code === "stale") return this.ask({ type: "look" });
      if (!["rate_limited", "unavailable", "outcome_unknown"].includes(answer.code)) throw new Stopped(answer.message);
      // A move carries its prompt, so sending it again cannot make it twice.
      await sleep(answer.retry_after_ms ?? 1000);
    }
  }

  /** @param {number} standOn */
  async playOrWait(standOn) {
    const { update } = this.latest;
    const move = update && choose(update, standOn);
    await (move ? this.ask({ ...move, prompt: update.you.prompt }) : this.receive());
  }

  close() {
    // Whoever goes without `quit` is waited for.
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify({ type: "quit" }));
    if (!this.isLost) this.socket.close();
  }
}

/** @param {string} url @param {string} table @param {number} rounds @param {number} standOn */
async function playTable(url, table, rounds, standOn) {
  let played = 0;
  const client = new Client(url, (frame) => {
    if (frame.type !== "update") return;
    const hands = frame.events.filter((it) => it.type === "settled").filter((it) => it.seat === frame.you.seat);
    for (const hand of hands) console.log(`${hand.outcome} with ${hand.total}, bank ${frame.you.bank}`);
    if (hands.length > 0) played++;
  });
  try {
    await client.ask({ type: "hello", name: "Seventeen", password: process.env.CARDROOM_PASSWORD });
    const { view } = await client.ask({ type: "join", table });
    if (view.game !== "blackjack") throw new Stopped("Outside a tournament, this bot plays only blackjack.");
    while (played < rounds && !client.latest.update?.you.out) await client.playOrWait(standOn);
  } finally {
    client.close();
  }
}

/** @param {string} url @param {string} code @param {string} name @param {number} standOn */
async function playTournament(url, code, name, standOn) {
  // With its token it is the same member after a lost connection, and in the next run.
  const tokenFile = `.bot-tokens/${createHash("sha256").update(`${url} ${code} ${name}`).digest("hex")}`;
  mkdirSync(".bot-tokens", { recursive: true, mode: 0o700 });
  let token = existsSync(tokenFile) ? readFileSync(tokenFile, "utf8") : null;
  let held;
  for (let triesLeft = 0; ; triesLeft--) {
    const client = new Client(url);
    try {
      ({ token } = await client.ask({ type: "hello", name, token, password: process.env.CARDROOM_PASSWORD }));
      writeFileSync(tokenFile, String(token));
      /** @type {ClubFrame} */
      const joined = await client.ask({ type: "join_club", club: code });
      console.log(`${joined.you.name} is in ${joined.name}.`);
      held ??= joined.tournaments_held;
      triesLeft = RECONNECT_TRIES;
      while (!client.latest.left_club) {
        const { club = joined, update } = client.latest;
        const { status, table } = club.you;
        if (club.tournaments_held > held) {
          if (await printResult(client, club, held + 1)) return;
          held++;
        } else if (status === "playing" && table && table !== update?.table) {
          // At other times, `you.table` is a table that an organiser has called people to.
          await client.ask({ type: "join", table });
        } else {
          await client.playOrWait(standOn);
        }
      }
      throw new Stopped(`${name} is no longer in the club.`);
    } catch (error) {
      if (!(error instanceof Disconnected) || triesLeft === 0) throw error;
      if (triesLeft === RECONNECT_TRIES) console.log(`${name} lost its connection, and is trying again.`);
    } finally {
      client.close();
    }
    await sleep(1000);
  }
}

/**
 * False if this bot took no part.
 * @param {Client} client @param {ClubFrame} club @param {number} tournament
 */
async function printResult(client, club, tournament) {
  for (let after = /** @type {number | null} */ (0); after !== null; ) {
    /** @type {ClubResults} */
    const page = await client.ask({ type: "club_results", tournament, after });
    const row = page.ranking.find(({ player }) => player === club.you.player);
    if (row) {
      const skill = row.accuracy == null ? "" : `, accuracy ${(row.accuracy * 100).toFixed(1)}%`;
      console.log(`${row.name}: rank ${row.rank} of ${page.tournament?.entrants}, net ${row.net}${skill}`);
      const site = club.invite.slice(0, club.invite.lastIndexOf("/c/"));
      for (const { table } of row.stages ?? []) if (table) console.log(`Proofs: ${site}/t/${table}/proofs.jsonl`);
      return true;
    }
    after = page.next;
  }
  return false;
}

async function main() {
  if (!globalThis.WebSocket) throw new Stopped("Use Node 22 or later, or node --experimental-websocket.");
  const { values, positionals } = parseArgs({ options: { stand: { type: "string", default: "17" } }, strict: false });
  const [url = "", ...words] = positionals;
  const [table = "", rounds = ""] = words;
  const standOn = Number(String(values.stand).normalize("NFKC"));
  if (!Number.isInteger(standOn) || Object.keys(values).length > 1) throw new Stopped(USAGE);
  const link = /^(?:(?:http|ws)(s?):\/\/)?([^?#]+)\/c\/([^/?#]+)\/*(?:[?#].*)?$/i.exec(url.normalize("NFKC").trim());
  const [, secure, site, code] = link ?? [];
  const address = code ? `${secure ? "wss" : "ws"}://${site}/ws` : url;
  if (!/^wss?:/i.test(address) || !URL.canParse(address)) throw new Stopped(USAGE);
  if (code && words.length > 0) await playTournament(address, code.toUpperCase(), words.join(" "), standOn);
  else if (words.length === 2 && /^\d+$/.test(rounds)) await playTable(address, table, Number(rounds), standOn);
  else throw new Stopped(USAGE);
}

try {
  await main();
} catch (error) {
  console.error(error instanceof Stopped ? error.message : error);
  process.exitCode = 1;
}
