// A reverse proxy that serves the test's server under a path, and whose sockets a test can cut or silence.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";

/** `editPath` changes each path on its way in, and `editPage` the page on its way out. `added` are headers for the server. */
export async function startProxy(t, serverUrl, prefix, { editPath = (path) => path, editPage, added } = {}) {
  const { hostname, port } = new URL(serverUrl);
  const tunnels = new Set();
  const silencers = [];
  let isCut = false;
  let isSilent = false;
  const forward = ({ url, method, headers }) =>
    request({ hostname, port, method, headers: { ...headers, ...added }, path: editPath(url.slice(prefix.length).replace(/^\/?/, "/")) });

  const proxy = createServer((asked, answer) => {
    if (!`${asked.url.split("?")[0]}/`.startsWith(`${prefix}/`)) return answer.writeHead(404).end();
    const isEdited = editPage && asked.headers["sec-fetch-dest"] === "document";
    if (isEdited) delete asked.headers["accept-encoding"];
    asked
      .pipe(forward(asked))
      .on("response", async (reply) => {
        answer.writeHead(reply.statusCode, reply.headers);
        if (isEdited) answer.end(editPage(await text(reply)));
        else reply.pipe(answer);
      })
      .on("error", () => answer.destroy());
  });
  proxy.on("upgrade", (asked, client) => {
    if (isCut || asked.url !== `${prefix}/ws`) return client.destroy();
    tunnels.add(client);
    client.on("error", () => client.destroy());
    if (isSilent) return;
    const asking = forward(asked).end().on("error", () => client.destroy());
    asking.on("upgrade", ({ headers }, upstream) => {
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      client.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
      pipeline(client, upstream, client, () => tunnels.delete(client));
      silencers.push(() => [client.unpipe(upstream), upstream.unpipe(client)]);
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  function cut() {
    isCut = true;
    for (const tunnel of tunnels) tunnel.destroy();
  }

  /** As a phone that has lost its network: nothing passes, and neither end is told. Those sockets stay so. */
  function silence() {
    isSilent = true;
    for (const silencer of silencers.splice(0)) silencer();
  }

  t.after(() => {
    cut();
    proxy.close().closeAllConnections();
  });
  const mend = () => (isCut = isSilent = false);
  const nextSocket = () => once(proxy, "upgrade");
  return { url: `http://127.0.0.1:${proxy.address().port}${prefix}/`, cut, silence, mend, nextSocket };
}
