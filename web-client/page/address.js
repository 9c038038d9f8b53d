// The page's addresses, all relative to its base so that a proxy may serve it under any path.

export const lobbyUrl = document.baseURI;

// The base is written relative to the first address, and must not move when the history does.
document.querySelector("base")?.setAttribute("href", lobbyUrl);

export const socketUrl = new URL("ws", lobbyUrl).href.replace(/^http/, "ws");

/** @param {string} code */
export function tableUrl(code) {
  return new URL(`t/${code}`, lobbyUrl).href;
}

/** The code of the table that the address names, if it names one. */
export function tableInAddress() {
  const path = location.pathname.slice(new URL(lobbyUrl).pathname.length);
  return path.match(/^t\/([^/]+)/)?.[1]?.toUpperCase();
}

/** The code in a link from another device. It is as good as a password, so it does not stay in the address. */
export function takeDeviceCode() {
  const code = location.hash.match(/^#link=(.*)/)?.[1];
  if (code !== undefined) history.replaceState(null, "", location.pathname + location.search);
  return code;
}
