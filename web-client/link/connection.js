// The socket to the server: pairs commands with their answers, and comes back when it drops.

import { socketUrl } from "../page/address.js";
import { chosenName, resume, startAfresh } from "./greeting.js";
import { keepToken, storedToken, tokenToForget } from "./login.js";
import { Refused } from "./refused.js";
import { reloadIfIncomplete, reloadIfOutdated } from "./reloads.js";
import { ANSWER_MS, URGENT_ANSWER_MS, Watchdog, onResume } from "./watchdog.js";

/** @import { Reply, Request, Welcome } from "../types/protocol.js" */
/** @import { Hello } from "./greeting.js" */

/**
 * What the page is told. After a ban, a call for the password or the loss of the player, only `open` or `admit` tries again.
 * @typedef {object} Listener
 * @property {(text: string) => void} onTrouble Why there is no connection, and "" when there is one again.
 * @property {(text: string) => void} onBanned
 * @property {() => void} onPasswordWanted
 * @property {(token: string | null, isCertain: boolean) => void} onForgotten If not certain, the browser has lost its token.
 * @property {(name: string) => void} onOtherPlayer Another tab has made this browser someone else.
 */

/**
 * @template {Reply["type"]} T
 * @typedef {Extract<Reply, { type: T }>} Frame
 */

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;
const SILENT = "The server is not answering.";
const GUEST = "Guest";

export class Connection {
  /** @type {Welcome | undefined} Who this player is, while connected. */
  me;
  /** Whether this browser was already a player when the page opened. */
  isReturning = storedToken.get() !== null;
  /** @type {Welcome | undefined} Who it last was, connected or not. */
  #last;
  /** @type {{ password: string, resolve: (value?: unknown) => void, reject: (why: Refused) => void } | undefined} */
  #attempt;
  /** Whether a `forget` may have been carried out, and its answer lost. */
  #mayBeForgotten = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<unknown, { command: Request, settle: (answer: Reply | Refused) => void }>} */
  #unanswered = new Map();
  #events = new EventTarget();
  #lastId = 0;
  #failures = 0;
  #retryTimer = 0;
  #isTurnedAway = false;
  #openedAtMs = 0;
  #watchdog = new Watchdog(
    () => this.#socket?.send(JSON.stringify({ type: "ping", id: ++this.#lastId })),
    () => this.#retry(SILENT),
  );
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    onResume(() => this.#check());
    addEventListener("storage", () => this.#hasOldToken() && this.open());
  }

  /** The name that this player chose; empty for a guest. */
  get name() {
    const name = this.me?.name ?? chosenName.get() ?? GUEST;
    return name === GUEST ? "" : name;
  }

  /**
   * Opens a new socket and gives it the server's password, or throws `Refused`. No later socket repeats it.
   * @param {string} password
   */
  admit(password) {
    this.open();
    return new Promise((resolve, reject) => (this.#attempt = { password, resolve, reject }));
  }

  /** Opens a new socket, in place of any other. */
  open() {
    this.#close();
    this.#isTurnedAway = false;
    this.#openedAtMs = Date.now();
    this.#watchdog.expectFrame(ANSWER_MS);
    const socket = new WebSocket(socketUrl);
    let farewell = "";
    /** @type {Refused | undefined} Of the socket itself, if `bye` follows. */
    let refusal;
    socket.onopen = () => this.#greet(socket);
    socket.onclose = () => (refusal?.message === farewell ? this.#turnedAway(refusal) : this.#retry(farewell));
    socket.onmessage = ({ data }) => {
      this.#watchdog.noteFrame();
      /** @type {Reply} */
      const frame = JSON.parse(data);
      if (frame.type === "error" && frame.id == null) refusal = refusalIn(frame);
      if (frame.type === "bye") farewell = frame.message;
      const asked = this.#unanswered.get(frame.id);
      if (frame.type === "welcome") this.#remember(frame, asked?.command);
      this.#events.dispatchEvent(new CustomEvent(frame.type, { detail: [frame, asked?.command] }));
      asked?.settle(frame);
      if (frame.type === "forgotten") this.#forgotten(this.me?.token ?? storedToken.get(), true);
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
    if (command.type === "forget" && this.me) tokenToForget.set(this.me.token);
    this.#socket?.send(JSON.stringify({ ...command, id }));
    const silence = setTimeout(() => this.#retry(SILENT), ANSWER_MS);
    return new Promise((resolve, reject) => {
      /** @param {Reply | Refused} answer */
      const settle = (answer) => {
        this.#unanswered.delete(id);
        clearTimeout(silence);
        if (command.type === "forget") this.#mayBeForgotten = answer instanceof Refused;
        if (answer instanceof Refused) reject(answer);
        else if (answer.type === "error") reject(refusalIn(answer));
        else if (answer.type === answerType) resolve(/** @type {Frame<T>} */ (answer));
        else reject(new Error(`${command.type} was answered by ${answer.type}.`));
      };
      this.#unanswered.set(id, { command, settle });
    });
  }

  /** Finds out at once whether there is a working socket, and otherwise skips the wait for the next. */
  #check() {
    if (this.#isTurnedAway) return;
    const leftToAnswerMs = this.#socket ? this.#openedAtMs + URGENT_ANSWER_MS - Date.now() : 0;
    if ((this.#failures > 0 && leftToAnswerMs <= 0) || this.#hasOldToken()) {
      this.open();
    } else if (this.me) {
      this.#watchdog.probe(URGENT_ANSWER_MS);
    } else if (this.#failures > 0) {
      // This socket may have been opened on the network that has just gone.
      clearTimeout(this.#retryTimer);
      this.#retryTimer = setTimeout(() => this.#check(), leftToAnswerMs);
    }
  }

  #hasOldToken() {
    return this.me !== undefined && (storedToken.get() ?? this.me.token) !== this.me.token;
  }

  /** @param {WebSocket} socket */
  async #greet(socket) {
    const stored = storedToken.get();
    /** @type {Hello} */
    const hello = async (fields) => {
      if (socket !== this.#socket) throw new Refused("offline", SILENT);
      return this.#exchange({ type: "hello", ...fields, password: this.#attempt?.password }, "welcome");
    };
    let known, welcome;
    try {
      known = await resume(hello, stored);
      if (socket !== this.#socket) return;
      // This tab was not connected to be told, and must not make a new player that nobody asked for.
      if (!known && stored && stored === tokenToForget.get()) return this.#forgotten(stored, true);
      if (!known && this.#last && (!stored || this.#mayBeForgotten)) return this.#forgotten(this.#last.token, this.#mayBeForgotten);
      welcome = known ?? (await startAfresh(hello));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (socket === this.#socket) this.#turnedAway(error);
      return;
    }
    this.#attempt?.resolve();
    this.#attempt = undefined;
    this.#mayBeForgotten = false;
    // Another tab has stored a token meanwhile, and that one stands.
    if (storedToken.get() !== stored && this.#hasOldToken()) return this.open();
    const isOtherPlayer = known && (this.#last ?? known).player !== known.player;
    const wasLost = this.#last !== undefined && this.#failures > 0;
    this.#adopt(welcome);
    this.isReturning ||= Boolean(known) && !stored;
    this.#failures = 0;
    if (reloadIfOutdated(welcome.web_client)) return this.#listener.onTrouble("The server has been upgraded. Reloading…");
    if (wasLost && reloadIfIncomplete()) return this.#listener.onTrouble("Connected again. Reloading…");
    this.#listener.onTrouble("");
    if (isOtherPlayer) this.#listener.onOtherPlayer(welcome.name);
    else this.#events.dispatchEvent(new Event("ready"));
  }

  /**
   * A change of name stores no token, or a tab that was opened before a device link would undo it.
   * @param {Welcome} welcome
   * @param {Request} [answered]
   */
  #remember(welcome, answered) {
    this.me = welcome;
    if (answered && "code" in answered) this.#adopt(welcome);
    else if (welcome.token === storedToken.get()) chosenName.set(this.name || null);
  }

  /** @param {Welcome} welcome */
  #adopt(welcome) {
    this.#last = welcome;
    chosenName.set(this.name || null);
    keepToken(welcome.token);
  }

  /** @param {Refused} refusal Of a socket or its greeting. */
  #turnedAway(refusal) {
    const { code, message, retryAfterMs } = refusal;
    if (code === "not_allowed") {
      this.#stop();
      this.#listener.onBanned(message);
    } else if (code === "bad_password" || this.#attempt) {
      this.#attempt?.reject(refusal);
      this.#stop();
      this.#listener.onPasswordWanted();
    } else {
      this.#isTurnedAway = retryAfterMs > 0;
      this.#retry(message, retryAfterMs);
    }
  }

  /**
   * @param {string | null} token
   * @param {boolean} isCertain
   */
  #forgotten(token, isCertain) {
    this.#stop();
    this.#listener.onForgotten(token, isCertain);
  }

  #stop() {
    this.#close();
    this.#isTurnedAway = true;
    this.#failures = 0;
    this.#listener.onTrouble("");
  }

  /**
   * @param {string} why Empty if the server gave no reason.
   * @param {number} [leastMs] The wait that it asked for.
   */
  #retry(why, leastMs = 0) {
    this.#close();
    const plan = leastMs > 0 ? "This page will do so by itself." : "Reconnecting…";
    if (why || this.#failures === 0) this.#listener.onTrouble(`${why || "The connection was lost."} ${plan}`);
    const waitMs = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // Spread out, so that a restarted server is not met by everyone at once.
    this.#retryTimer = setTimeout(() => this.open(), leastMs + waitMs * (0.5 + Math.random() / 2));
  }

  #close() {
    clearTimeout(this.#retryTimer);
    this.#watchdog.stop();
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    }
    this.#socket = undefined;
    this.me = undefined;
    const dropped = new Refused("offline", "The connection closed before the server answered.");
    for (const { settle } of this.#unanswered.values()) settle(dropped);
    this.#attempt?.reject(dropped);
    this.#attempt = undefined;
  }
}

/** @param {Frame<"error">} frame */
function refusalIn({ code, message, retry_after_ms }) {
  return new Refused(code, message, retry_after_ms);
}
