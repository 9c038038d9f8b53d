// The socket to the server: pairs commands with their answers, and comes back when it drops.

import { socketUrl } from "../page/address.js";
import { remembered } from "../page/memory.js";

/** @import { Code, Reply, Request, Welcome } from "../types/protocol.js" */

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

/** A command that was not carried out, or whose answer never came. */
export class Refused extends Error {
  /**
   * @param {Code | "offline"} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /**
   * @param {unknown} error
   * @param {...Refused["code"]} codes
   * @returns {error is Refused}
   */
  static as(error, ...codes) {
    return error instanceof Refused && codes.includes(error.code);
  }
}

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
  #onTrouble;

  /** @param {(text: string) => void} onTrouble Told why there is no connection, and "" when there is one again. */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
    addEventListener("online", () => this.#socket ?? this.open());
  }

  /** The name that this player chose; empty for a guest. */
  get name() {
    const name = this.me?.name ?? chosenName.get() ?? GUEST;
    return name === GUEST ? "" : name;
  }

  /** Opens a new socket, in place of any other. */
  open() {
    this.#close();
    const socket = new WebSocket(socketUrl);
    let farewell = "";
    socket.onopen = () => this.#greet(socket);
    socket.onclose = () => this.#retry(farewell);
    socket.onmessage = ({ data }) => {
      /** @type {Reply} */
      const frame = JSON.parse(data);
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

  /** @param {string} typed Left empty, the name stays as it is. */
  async rename(typed) {
    const name = typed.trim();
    if (name && name !== this.name) await this.ask({ type: "hello", name }, "welcome");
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
        else if (answer.type === "error") reject(new Refused(answer.code, answer.message));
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
      if (socket === this.#socket) this.#retry(error.message);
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

  /** @param {string} why Empty if the server gave no reason. */
  #retry(why) {
    this.#close();
    if (why || this.#failures === 0) this.#onTrouble(`${why || "The connection was lost."} Reconnecting…`);
    const waitMs = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // Spread out, so that a restarted server is not met by everyone at once.
    this.#retryTimer = setTimeout(() => this.open(), waitMs * (0.5 + Math.random() / 2));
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
