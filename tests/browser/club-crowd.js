// Scripted members of a club, who go where it sends them and play there, and come back after a restart.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";

import { WebSocket } from "ws";

const GUESSES = ["0123", "4567", "8901", "2345", "6789", "1357", "2468", "9753", "8642", "1029", "3847", "5610"];

/** The least that moves a game on. */
function moveFor({ view, you }) {
  const own = view.seats.find(({ seat }) => seat === you.seat);
  const can = (action) => you.actions.includes(action);
  if (can("bet") && own?.bet == null && !own?.bet_hidden) return { type: "bet", amount: you.min_bet };
  if (can("insure")) return { type: "insure", take: false };
  if (can("stand")) return { type: "stand" };
  if (can("draw")) return { type: "draw", hold: [] };
  if (can("deal")) return { type: "deal" };
  return can("guess") ? { type: "guess", digits: GUESSES[(view.turn - 1) % GUESSES.length] } : undefined;
}

export class Member {
  /** The latest `club` frame. */
  frame;
  /** While false, they sit down and make no move. */
  #plays = true;
  #update;
  #frames = new EventEmitter();
  #socket;
  #token;
  #lastId = 0;
  #at;
  #answered;

  /** Joins a club, or without a code founds one. It lasts until the test ends. */
  static async join(t, url, name, club) {
    const member = new Member();
    t.after(() => member.#socket.terminate());
    await member.#connect(url, { name }, club ? { type: "join_club", club } : { type: "create_club", name: "Thursdays" });
    return member;
  }

  get code() {
    return this.frame.club;
  }

  set plays(plays) {
    this.#plays = plays;
    this.#move();
  }

  comeBack(url) {
    return this.#connect(url, { token: this.#token }, { type: "join_club", club: this.code });
  }

  async send(command) {
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ ...command, id }));
    const [answer] = await once(this.#frames, `answer ${id}`);
    assert.notEqual(answer.type, "error", answer.message);
    return answer;
  }

  /** Waits for a `club` frame of which this holds. */
  async until(holds) {
    while (!holds(this.frame)) await once(this.#frames, "club", { signal: AbortSignal.timeout(30_000) });
    return this.frame;
  }

  async #connect(url, hello, entry) {
    this.#socket = new WebSocket(new URL("ws", url.replace(/^http/, "ws")));
    this.#at = this.#answered = undefined;
    // A server that is killed resets its sockets.
    this.#socket.on("error", () => {}).on("message", (text) => this.#hear(JSON.parse(text)));
    await once(this.#socket, "open");
    this.#token = (await this.send({ type: "hello", ...hello })).token;
    await this.send(entry);
  }

  #hear(frame) {
    if (frame.type === "club") {
      this.frame = frame;
      const { table } = frame.you;
      if (table && table !== this.#at) this.#socket.send(JSON.stringify({ type: "join", table: (this.#at = table) }));
      this.#frames.emit("club");
    }
    if (frame.type === "update") {
      this.#update = frame;
      this.#move();
    }
    if (frame.id) this.#frames.emit(`answer ${frame.id}`, frame);
  }

  #move() {
    const update = this.#update;
    const [move, question] = [this.#plays && update && moveFor(update), `${update?.table} ${update?.you.prompt}`];
    if (!move || question === this.#answered) return;
    this.#answered = question;
    this.#socket.send(JSON.stringify({ ...move, prompt: update.you.prompt }));
  }
}

/** In the order of their names. */
export async function gather(t, url, club, names) {
  const members = [];
  for (const name of names) members.push(await Member.join(t, url, name, club));
  return members;
}
