// A reverse proxy that serves the test's server under a path, and whose sockets a test can cut.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";

export async function startProxy(t, serverUrl, prefix) {
  const { hostname, port } = new URL(serverUrl);
  const tunnels = new Set();
  let isCut = false;
  const forward = ({ url, headers }) => request({ hostname, port, headers, path: url.slice(prefix.length) }).end();

  const proxy = createServer((asked, answer) => {
    if (!asked.url.startsWith(`${prefix}/`)) return answer.writeHead(404).end();
    forward(asked).on("response", (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers)));
  });
  proxy.on("upgrade", (asked, client) => {
    if (isCut || asked.url !== `${prefix}/ws`) return client.destroy();
    tunnels.add(client);
    forward(asked).on("upgrade", ({ headers }, upstream) => {
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      client.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
      pipeline(client, upstream, client, () => tunnels.delete(client));
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  function cut() {
    isCut = true;
    for (const tunnel of tunnels) tunnel.destroy();
  }

  t.after(() => {
    cut();
    proxy.close().closeAllConnections();
  });
  return { url: `http://127.0.0.1:${proxy.address().port}${prefix}/`, cut, mend: () => (isCut = false) };
}
