// Gets a link to someone else: at an address that they can open, as a QR code, by the share sheet or by the clipboard.

import { onPress } from "../page/actions.js";
import { needMarkup } from "../page/markup.js";
import { clone, fill, part } from "../page/template.js";
import { Refused } from "./refused.js";

/** @import { Connection } from "./connection.js" */

needMarkup(import.meta.url, "sharing.html", "sharing.css");

/** The blank squares that a reader needs on each side. */
const QUIET_SQUARES = 4;

/** @param {URL} link */
export function isLocalOnly({ hostname }) {
  return /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

/**
 * The server's link matters when it names a public address. Otherwise the page knows better, as only it sees a
 * proxy's scheme and path.
 * @param {string} pages
 * @param {string} offered
 */
export function bestLink(pages, offered) {
  const own = new URL(pages);
  const servers = new URL(offered, own);
  return servers.hostname === own.hostname || isLocalOnly(servers) ? own : servers;
}

/**
 * Appears once the server has worked it out. If it will not, the link beside it still serves.
 * @param {Connection} connection
 * @param {URL} link
 */
export function qrCode(connection, link) {
  const element = clone("qr-code");
  connection.ask({ type: "qr", text: link.href }, "qr").then(
    ({ rows }) => {
      const size = rows.length + 2 * QUIET_SQUARES;
      const squares = rows.flatMap((row, y) => [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")));
      element.querySelector("svg")?.setAttribute("viewBox", `-${QUIET_SQUARES} -${QUIET_SQUARES} ${size} ${size}`);
      element.querySelector("path")?.setAttribute("d", squares.join(""));
      element.hidden = false;
      element.dispatchEvent(new Event("grown", { bubbles: true }));
    },
    (error) => {
      if (!(error instanceof Refused)) throw error;
    },
  );
  return element;
}

/**
 * @param {HTMLElement} place Has a field, a `.copy` button and a `.copied` line.
 * @param {string} text
 */
export function mountCopying(place, text) {
  const field = part(place, "input", HTMLInputElement);
  field.value = text;
  field.onfocus = () => field.select();
  onPress(part(place, ".copy"), async () => {
    fill(place, { ".copied": (await copy(field)) ? "Copied." : "Select it and copy it." });
  });
}

/**
 * Offers the system's share sheet, which a browser has only in a secure context, if at all.
 * @param {HTMLElement} place Has a `.share` button, besides what `mountCopying` needs.
 * @param {ShareData} offer
 */
export function mountSharing(place, offer) {
  if (!("share" in navigator)) return;
  const [share, copyButton] = [part(place, ".share"), part(place, ".copy")];
  share.hidden = false;
  copyButton.classList.remove("primary");
  onPress(share, async () => {
    fill(place, { ".copied": "" });
    try {
      await navigator.share(offer);
    } catch (error) {
      const isCancelled = error instanceof DOMException && error.name === "AbortError";
      if (!isCancelled) copyButton.click();
    }
  });
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page on plain http has no `navigator.clipboard`.
    return document.execCommand("copy");
  }
}
