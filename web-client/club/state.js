// The club as this member last heard of it, for every widget to draw from.

import { bestLink } from "../link/sharing.js";
import { clubUrl } from "../page/address.js";

/** @import { Screen } from "../main.js" */
/** @import { ClubFrame, Request } from "../types/protocol.js" */

export class Club {
  #events = new EventTarget();
  #cameAtMs = performance.now();

  /**
   * @param {Screen} screen
   * @param {ClubFrame} frame
   * @param {(memberCode: string) => Promise<void>} recover Takes over the membership that an organiser's code is for.
   */
  constructor(screen, frame, recover) {
    this.screen = screen;
    this.connection = screen.connection;
    this.signal = screen.signal;
    this.code = frame.club;
    /** Always the first page of the long lists. */
    this.frame = frame;
    this.recover = recover;
    this.connection.on("club", this.signal, (latest) => {
      if (latest.club !== this.code || latest.after > 0) return;
      [this.frame, this.#cameAtMs] = [latest, performance.now()];
      this.#events.dispatchEvent(new Event("change"));
    });
  }

  get isOrganiser() {
    return this.frame.you.role !== "member";
  }

  get link() {
    return bestLink(clubUrl(this.code), this.frame.invite);
  }

  /** Of a break that will end by itself. */
  get timeLeftMs() {
    const { time_left_ms } = this.frame;
    return time_left_ms == null ? null : time_left_ms - (performance.now() - this.#cameAtMs);
  }

  /** @param {Request} command */
  send(command) {
    return this.connection.ask(command, "club");
  }

  /**
   * @param {(frame: ClubFrame) => void} listener Hears at once too.
   * @param {AbortSignal} [signal] For a widget that goes before the club's screen does.
   */
  onChange(listener, signal = this.signal) {
    this.#events.addEventListener("change", () => listener(this.frame), { signal });
    listener(this.frame);
  }

  /** @param {() => void} listener Hears when a new socket has joined the club. That socket is at no table. */
  onRejoin(listener) {
    this.#events.addEventListener("rejoin", listener, { signal: this.signal });
  }

  rejoin() {
    this.#events.dispatchEvent(new Event("rejoin"));
  }
}
