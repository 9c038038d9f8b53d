// Visits a site as a browser would, except that every name leads to 127.0.0.1.

import { on, once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { createSecureContext } from "node:tls";
import { WebSocket } from "ws";

const lookup = (name, { all }, found) => (all ? found(null, [{ address: "127.0.0.1", family: 4 }]) : found(null, "127.0.0.1", 4));

export class Client {
  /** `site` has no last slash. `from` is the client's own address, and `headers` go with all that it sends. */
  constructor(site, { ca, from = "127.0.0.1", headers = {} } = {}) {
    this.site = site;
    this.origin = new URL(site).origin;
    this.options = { secureContext: createSecureContext({ ca }), lookup, localAddress: from, family: 4, headers, agent: false };
  }

  /** The path is sent as it is written, and no redirect is followed. */
  async request(path, { method = "GET", headers, body } = {}) {
    const options = { ...this.options, method, headers: { ...this.options.headers, ...headers } };
    options.path = this.site.slice(this.origin.length) + path;
    const request = (this.site.startsWith("https") ? https : http).request(this.origin, options).end(body);
    const [response] = await once(request, "response");
    const location = response.headers.location && new URL(response.headers.location, this.site + path).href;
    return { status: response.statusCode, location, body: await text(response) };
  }

  /** An order, as the operator's page sends it. */
  order(secret, ...words) {
    const headers = { origin: this.origin, authorization: `Bearer ${secret}`, "content-type": "application/json" };
    return this.request("/admin", { method: "POST", headers, body: JSON.stringify(words) });
  }

  /** `ask` sends a JSON command, and gives its answer. */
  async connect(t, path = "/ws", origin = this.origin) {
    const socket = new WebSocket(this.site.replace("http", "ws") + path, { ...this.options, origin });
    t.after(() => socket.terminate());
    await once(socket, "open");
    // A proxy may reset it as it stops.
    socket.on("error", () => {});
    let lastId = 0;
    async function ask(command) {
      const id = ++lastId;
      socket.send(JSON.stringify({ ...command, id }));
      for await (const [message] of on(socket, "message", { close: ["close"] })) {
        const frame = JSON.parse(message);
        if (frame.id === id) return frame;
      }
      throw new Error(`The socket closed before it answered ${command.type}`);
    }
    return { ask, close: () => socket.terminate() };
  }
}
