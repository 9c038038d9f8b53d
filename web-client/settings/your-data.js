// The dialogs in which a player downloads what the server keeps on them, or has it forget them.

import { Refused } from "../link/refused.js";
import { onSubmit } from "../page/actions.js";
import { lobbyUrl } from "../page/address.js";
import { openDialog } from "../page/dialog.js";
import { needMarkup } from "../page/markup.js";
import { fill, part } from "../page/template.js";

/** @import { Connection } from "../link/connection.js" */
/** @import { Screen } from "../main.js" */

needMarkup(import.meta.url, "your-data.html", "your-data.css");

const FILE_NAME = "cardroom-export.json";
/** Safari reads the file only once its own question has been answered. */
const FILE_KEPT_MS = 300_000;

/** @param {Screen} screen */
export function openYourData({ connection }) {
  const dialog = openDialog("your-data-dialog");
  onSubmit(part(dialog, ".export"), async () => {
    fill(dialog, { ".saved": "" });
    save(await fetchExport(connection));
    fill(dialog, { ".saved": `Your browser has it as ${FILE_NAME}.` });
  });
  part(dialog, ".forget").onclick = () => confirmForgetting(connection);
}

/** @param {Connection} connection */
function confirmForgetting(connection) {
  const dialog = openDialog("forget-dialog");
  fill(dialog, { ".name": connection.name || "this guest" });
  // The answer replaces the screen, and these dialogs with it.
  onSubmit(part(dialog, "form"), () => connection.ask({ type: "forget", confirm: true }, "forgotten"));
}

/** @param {Connection} connection */
async function fetchExport({ me }) {
  if (!me) throw new Refused("offline", "Not connected yet. Try again in a moment.");
  const headers = { authorization: `Bearer ${me.token}` };
  const response = await fetch(new URL("export.json", lobbyUrl), { headers, cache: "no-store" }).catch(() => undefined);
  const body = await response?.blob().catch(() => undefined);
  if (!response || !body) throw new Refused("offline", "The download did not arrive. Try again in a moment.");
  if (response.ok) return body;
  // A proxy's error is a whole page.
  const why = body.type.startsWith("text/plain") ? await body.text() : `The server answered ${response.status}. Try again in a moment.`;
  throw new Refused("unavailable", why);
}

/** @param {Blob} file */
function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: FILE_NAME }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_MS);
}
