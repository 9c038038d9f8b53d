// The club's chat, which is shown on the club's screen and at its tables.

import { onSubmit } from "../page/actions.js";
import { showUnlessOffline } from "../page/notices.js";
import { clone, drawList, fill, part } from "../page/template.js";
import { announce, showNewest } from "../table/feed.js";
import { keepMuted, muted } from "../table/mutes.js";
import { gameOf } from "./wording.js";

/** @import { ClubChat as Line, ClubFrame, Person } from "../types/protocol.js" */
/** @import { Club } from "./state.js" */

const LINES_KEPT = 200;
const NEAR_THE_END_PX = 40;

export class ClubChat {
  /** How many lines have come while the chat was nowhere on show. */
  unread = 0;
  /** @type {Line[]} */
  #lines = [];
  /** @type {Set<HTMLElement>} */
  #places = new Set();
  #events = new EventTarget();
  #club;

  /** @param {Club} club */
  constructor(club) {
    this.#club = club;
    const { connection, signal } = club;
    const recall = () => connection.ask({ type: "recent_club_chat" }, "recent_club_chat").then(({ lines }) => this.#add(lines), showUnlessOffline);
    connection.on("club_chat", signal, (line) => this.#hear(line));
    club.onRejoin(recall);
    recall();
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => void} listener Hears when `unread` has risen.
   */
  onUnread(signal, listener) {
    this.#events.addEventListener("unread", listener, { signal });
  }

  /** For when one of its places may have come on show. */
  noteShown() {
    for (const place of this.#shownPlaces()) {
      this.unread = 0;
      showNewest(part(place, ".feed"));
    }
  }

  /**
   * @param {AbortSignal} signal
   * @returns {HTMLElement} A feed with its form, for the caller to place.
   */
  mount(signal) {
    const place = clone("club-chat");
    const [form, field] = [part(place, "form"), part(place, "input", HTMLInputElement)];
    this.#places.add(place);
    signal.addEventListener("abort", () => this.#places.delete(place));
    onSubmit(form, async () => {
      const text = field.value;
      await this.#club.connection.ask({ type: "club_chat", text }, "club_chat");
      // The next line may already be under way.
      if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
    });
    this.#club.onChange((frame) => {
      form.hidden = isSilenced(frame);
      part(place, ".silenced").hidden = !form.hidden;
    }, signal);
    this.#draw(place);
    return place;
  }

  #shownPlaces() {
    return [...this.#places].filter((place) => place.offsetParent !== null);
  }

  /** @param {Line} line */
  #hear(line) {
    this.#add([line]);
    if (line.player === this.#club.frame.you.player || isMuted(line)) return;
    announce(part(this.#club.screen.root, ":scope > div:not([hidden])"), [`Club chat from ${line.name}: ${line.text}`]);
    if (this.#shownPlaces().length > 0) return;
    this.unread++;
    this.#events.dispatchEvent(new Event("unread"));
  }

  /** @param {Line[]} lines */
  #add(lines) {
    const byTime = new Map([...this.#lines, ...lines].map((line) => [line.at_ms, line]));
    this.#lines = [...byTime.values()].sort((one, other) => one.at_ms - other.at_ms).slice(-LINES_KEPT);
    for (const place of this.#places) this.#draw(place);
  }

  /** @param {HTMLElement} place */
  #draw(place) {
    const [feed, mutes] = [part(place, ".feed"), muted()];
    const isFollowing = feed.scrollHeight - feed.scrollTop - feed.clientHeight < NEAR_THE_END_PX;
    /** @param {Person[]} people */
    const setMuted = (people) => {
      keepMuted(people);
      this.#add([]);
      feed.focus();
    };
    drawList(feed, this.#lines.filter((line) => !isMuted(line, mutes)), {
      template: "club-chat-line",
      key: ({ at_ms }) => String(at_ms),
      draw: (row, { player, name, text }) => {
        fill(row, { ".speaker": name, ".said": text });
        const onclick = () => setMuted([...muted(), { player, name }]);
        Object.assign(part(row, ".mute"), { hidden: player === this.#club.frame.you.player, ariaLabel: `Mute ${name}`, onclick });
      },
    });
    drawList(part(place, ".muted"), mutes, {
      template: "unmute",
      key: ({ player }) => player,
      draw(button, { player, name }) {
        fill(button, { bdi: name });
        button.onclick = () => setMuted(muted().filter((other) => other.player !== player));
      },
    });
    if (isFollowing) showNewest(feed);
  }
}

/** @param {Line} line */
function isMuted({ player }, mutes = muted()) {
  return mutes.some((other) => other.player === player);
}

/** @param {ClubFrame} frame */
function isSilenced({ tournament, you }) {
  if (tournament?.phase !== "playing") return false;
  const hasSecrets = tournament.deal === "duplicate" || gameOf(tournament, tournament.stage).game === "cows-and-bulls";
  return hasSecrets && (you.role === "member" || Boolean(you.ranking));
}
