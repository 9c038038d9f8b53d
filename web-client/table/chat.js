// The table's chat, less the people whom this player has muted.

import { onSubmit } from "../page/actions.js";
import { remembered } from "../page/memory.js";
import { clone, drawList, fill, part } from "../page/template.js";
import { addLines, announce, showNewest } from "./feed.js";
import { keepMuted, muted } from "./mutes.js";

/** @import { Chat } from "../types/protocol.js" */
/** @import { Table, Widget } from "./table.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountChat({ root, connection, hear, code }) {
  const panel = part(root, "#chat-panel");
  const feed = part(panel, ".feed");
  const field = part(panel, "input", HTMLInputElement);
  const unread = part(root, ".unread");
  /** The `at_ms` of the latest line that this tab has had, through reloads. */
  const latest = remembered("sessionStorage", `chat.${code}`);

  /** @param {ReturnType<typeof muted>} people */
  function setMuted(people) {
    keepMuted(people);
    for (const line of root.querySelectorAll("li.chat-line")) {
      line.toggleAttribute("hidden", people.some(({ player }) => player === line.getAttribute("data-player")));
    }
    drawMuted();
    feed.focus();
  }

  function drawMuted() {
    drawList(part(panel, ".muted"), muted(), {
      template: "unmute",
      key: ({ player }) => player,
      draw(button, { player, name }) {
        fill(button, { bdi: name });
        button.onclick = () => setMuted(muted().filter((other) => other.player !== player));
      },
    });
  }

  /**
   * @param {Chat} chat
   * @param {boolean} isNews
   */
  function add(chat, isNews) {
    const { player, name, text, at_ms = 0 } = chat;
    if (isNews) latest.set(String(at_ms));
    if (feed.querySelector(`[data-at="${at_ms}"]`) || muted().some((other) => other.player === player)) return;
    const line = chatLine(chat);
    line.dataset.at = String(at_ms);
    const isOwn = player === connection.me?.player;
    if (!isOwn) {
      const onclick = () => setMuted([...muted(), { player, name }]);
      line.append(Object.assign(clone("mute"), { ariaLabel: `Mute ${name}`, onclick }));
    }
    // A new line may have come ahead of the recent ones.
    const later = [...feed.children].find((other) => Number(other.getAttribute("data-at")) > at_ms);
    if (later) later.before(line);
    else addLines(feed, [line]);
    if (!isNews) return;
    addLines(part(root, "#log-panel .feed"), [chatLine(chat)]);
    announce(root, [`Chat from ${name}: ${text}`]);
    if (panel.hidden && !isOwn) unread.textContent = String(Number(unread.textContent) + 1);
  }

  panel.addEventListener("opened", () => {
    unread.textContent = "";
    drawMuted();
    showNewest(feed);
  });
  hear("chat", (chat) => add(chat, true));
  hear("recent_chat", ({ lines }) => {
    const knownMs = Number(latest.get());
    for (const chat of lines) add(chat, (chat.at_ms ?? 0) > knownMs);
  });
  onSubmit(part(panel, "form"), async () => {
    const text = field.value;
    await connection.ask({ type: "chat", text }, "chat");
    // The next line may already be under way.
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
  });

  return ({ update, about: { rules }, game }) => {
    const silence = rules.chat ? (game.silence?.(update) ?? "") : "Chat is off at this table.";
    part(panel, "form").hidden = silence !== "";
    part(panel, ".chat-off").hidden = silence === "";
    fill(panel, { ".chat-off": silence });
  };
}

/** @param {Chat} chat */
function chatLine({ player, name, seat, text }) {
  const line = clone("chat-line");
  fill(line, { ".speaker": name, ".said": text });
  part(line, ".tag").hidden = seat !== null;
  line.dataset.player = player;
  return line;
}
