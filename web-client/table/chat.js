// The table's chat.

import { onSubmit } from "../page/actions.js";
import { clone, fill, part } from "../page/template.js";
import { addLines, showNewest } from "./feed.js";

/** @import { Chat } from "../types/protocol.js" */
/** @import { Table, Widget } from "./table.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountChat({ root, connection, signal }) {
  const panel = part(root, "#chat-panel");
  const feed = part(panel, ".feed");
  const field = part(panel, "input", HTMLInputElement);
  const unread = part(root, ".unread");

  panel.addEventListener("opened", () => {
    unread.textContent = "";
    showNewest(feed);
  });
  connection.on("chat", signal, (chat) => {
    addLines(feed, [chatLine(chat)]);
    if (panel.hidden) unread.textContent = String(Number(unread.textContent) + 1);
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
export function chatLine({ name, seat, text }) {
  const line = clone("chat-line");
  fill(line, { ".speaker": name, ".said": text });
  part(line, ".tag").hidden = seat !== null;
  return line;
}
