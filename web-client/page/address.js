// The page's addresses, all relative to its base so that a proxy may serve it under any path.

export const lobbyUrl = document.baseURI;

// The base is written relative to the first address, and must not move when the history does.
document.querySelector("base")?.setAttribute("href", lobbyUrl);

export const socketUrl = new URL("ws", lobbyUrl).href.replace(/^http/, "ws");

export const planUrl = new URL("plan", lobbyUrl).href;

/** @param {string} code */
export function tableUrl(code) {
  return new URL(`t/${code}`, lobbyUrl).href;
}

/** @param {string} code */
export function clubUrl(code) {
  return new URL(`c/${encodeURIComponent(code)}`, lobbyUrl).href;
}

/** The code of the table that the address names, if it names one. */
export function tableInAddress() {
  return ownPath().match(/^t\/([^/]+)/)?.[1]?.toUpperCase();
}

/** The code of the club that the address names, if it names one. */
export function clubInAddress() {
  return ownPath().match(/^c\/([^/]+)/)?.[1]?.replace(/-|%20/g, "").toUpperCase();
}

export function isPlanAddress() {
  return ownPath() === "plan";
}

function ownPath() {
  return location.pathname.slice(new URL(lobbyUrl).pathname.length);
}

/**
 * The code in a link from another device, or from a club's organiser. It is as good as a password, so it does not stay in
 * the address. Take it only once connected, so that it outlasts the server's own password form and a reload there.
 * @param {"link" | "member"} kind
 */
export function takeSecretCode(kind) {
  const code = location.hash.match(`^#${kind}=(.*)`)?.[1];
  if (code !== undefined) history.replaceState(null, "", location.pathname + location.search);
  return code;
}
