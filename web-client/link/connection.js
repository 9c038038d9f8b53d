// The socket to the server: pairs commands with their answers, and comes back when it drops.

import { socketUrl } from "../page/address.js";
import { remembered } from "../page/memory.js";
import { Refused } from "./refused.js";

/** @import { Reply, Request, Welcome } from "../types/protocol.js" */

/**
 * @template {Reply["type"]} T
 * @typedef {Extract<Reply, { type: T }>} Frame
 */

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;
/** The server answers within 5 s, so a silence this long is a dead socket that has not said so. */
const SILENCE_MS = 10_000;
const GUEST = "Guest";

const token = remembered("localStorage", "token");
const chosenName = remembered("localStorage", "name");

export class Connection {
  /** @type {Welcome | undefined} Who this player is, while connected. */
  me;
  /** Whether this browser was already a player when the page opened. */
  isReturning = token.get() !== null;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<unknown, { command: Request, settle: (answer: Reply | Refused) => void }>} */
  #unanswered = new Map();
  #events = new EventTarget();
  #lastId = 0;
  #failures = 0;
  #retryTimer = 0;
  #isTurnedAway = false;
  #onTrouble;
  #onBanned;

  /**
   * @param {(text: string) => void} onTrouble Told why there is no connection, and "" when there is one again.
   * @param {(text: string) => void} onBanned Told why there will be none. Only `open` tries again.
   */
  constructor(onTrouble, onBanned) {
    this.#onTrouble = onTrouble;
    this.#onBanned = onBanned;
    addEventListener("online", () => {
      if (!this.#socket && !this.#isTurnedAway) this.open();
    });
  }

  /** The name that this player chose; empty for a guest. */
  get name() {
    const name = this.me?.name ?? chosenName.get() ?? GUEST;
    return name === GUEST ? "" : name;
  }

  /** Opens a new socket, in place of any other. */
  open() {
    this.#close();
    this.#isTurnedAway = false;
    const socket = new WebSocket(socketUrl);
    let farewell = "";
    /** @type {Refused | undefined} Of the socket itself, if `bye` follows. */
    let refusal;
    socket.onopen = () => this.#greet(socket);
    socket.onclose = () => (refusal?.message === farewell ? this.#turnedAway(refusal) : this.#retry(farewell));
    socket.onmessage = ({ data }) => {
      /** @type {Reply} */
      const frame = JSON.parse(data);
      if (frame.type === "error" && frame.id == null) refusal = refusalIn(frame);
      if (frame.type === "bye") farewell = frame.message;
      if (frame.type === "welcome") this.#remember(frame);
      const asked = this.#unanswered.get(frame.id);
      this.#events.dispatchEvent(new CustomEvent(frame.type, { detail: [frame, asked?.command] }));
      asked?.settle(frame);
    };
    this.#socket = socket;
  }

  /**
   * Hears every frame of a type in the order sent, answers included.
   * @template {Reply["type"]} T
   * @param {T} type
   * @param {AbortSignal} signal
   * @param {(frame: Frame<T>, answered?: Request) => void} listener
   */
  on(type, signal, listener) {
    /** @param {Event} event */
    const hear = (event) => listener(.../** @type {CustomEvent<[Frame<T>, Request?]>} */ (event).detail);
    this.#events.addEventListener(type, hear, { signal });
  }

  /**
   * Hears when a new socket has been welcomed. It is then at no table and follows nothing.
   * @param {AbortSignal} signal
   * @param {() => void} listener
   */
  onReady(signal, listener) {
    this.#events.addEventListener("ready", listener, { signal });
  }

  /**
   * Sends a command, and gives its answer or throws `Refused`.
   * @template {Reply["type"]} T
   * @param {Request} command
   * @param {T} answerType
   */
  async ask(command, answerType) {
    if (!this.me) throw new Refused("offline", "Not connected yet. Try again in a moment.");
    return this.#exchange(command, answerType);
  }

  /**
   * @template {Reply["type"]} T
   * @param {Request} command
   * @param {T} answerType
   * @returns {Promise<Frame<T>>}
   */
  #exchange(command, answerType) {
    const id = ++this.#lastId;
    this.#socket?.send(JSON.stringify({ ...command, id }));
    const silence = setTimeout(() => this.#retry("The server is not answering."), SILENCE_MS);
    return new Promise((resolve, reject) => {
      /** @param {Reply | Refused} answer */
      const settle = (answer) => {
        this.#unanswered.delete(id);
        clearTimeout(silence);
        if (answer instanceof Refused) reject(answer);
        else if (answer.type === "error") reject(refusalIn(answer));
        else if (answer.type === answerType) resolve(/** @type {Frame<T>} */ (answer));
        else reject(new Error(`${command.type} was answered by ${answer.type}.`));
      };
      this.#unanswered.set(id, { command, settle });
    });
  }

  /** @param {WebSocket} socket */
  async #greet(socket) {
    // A server that has forgotten the token can still be told the name.
    const greetings = [{ token: token.get() }, { name: chosenName.get() }];
    try {
      await this.#hello(greetings.filter((greeting) => greeting.token ?? greeting.name));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (socket === this.#socket) this.#turnedAway(error);
      return;
    }
    this.#failures = 0;
    this.#onTrouble("");
    this.#events.dispatchEvent(new Event("ready"));
  }

  /** @param {{ token?: string | null, name?: string | null }[]} greetings Tried in order, and then as a guest. */
  async #hello(greetings) {
    for (const greeting of greetings) {
      try {
        return await this.#exchange({ type: "hello", ...greeting }, "welcome");
      } catch (error) {
        if (!Refused.as(error, "bad_token", "bad_value")) throw error;
      }
    }
    return this.#exchange({ type: "hello" }, "welcome");
  }

  /** @param {Welcome} welcome */
  #remember(welcome) {
    this.me = welcome;
    token.set(welcome.token);
    chosenName.set(this.name || null);
  }

  /** @param {Refused} refusal Of a socket or its greeting. */
  #turnedAway({ code, message, retryAfterMs }) {
    this.#isTurnedAway = code === "not_allowed" || retryAfterMs > 0;
    if (code !== "not_allowed") return this.#retry(message, retryAfterMs);
    this.#close();
    this.#failures = 0;
    this.#onTrouble("");
    this.#onBanned(message);
  }

  /**
   * @param {string} why Empty if the server gave no reason.
   * @param {number} [leastMs] The wait that it asked for.
   */
  #retry(why, leastMs = 0) {
    this.#close();
    const plan = leastMs > 0 ? "This page will do so by itself." : "Reconnecting…";
    if (why || this.#failures === 0) this.#onTrouble(`${why || "The connection was lost."} ${plan}`);
    const waitMs = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // Spread out, so that a restarted server is not met by everyone at once.
    this.#retryTimer = setTimeout(() => this.open(), leastMs + waitMs * (0.5 + Math.random() / 2));
  }

  #close() {
    clearTimeout(this.#retryTimer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    }
    this.#socket = undefined;
    this.me = undefined;
    const dropped = new Refused("offline", "The connection closed before the server answered.");
    for (const { settle } of this.#unanswered.values()) settle(dropped);
  }
}

/** @param {Frame<"error">} frame */
function refusalIn({ code, message, retry_after_ms }) {
  return new Refused(code, message, retry_after_ms);
}
