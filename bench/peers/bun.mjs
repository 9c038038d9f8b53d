// Bun's built-in WebSocket server, with a topic per table.
import { Table } from "./table.mjs";

/** @type {Map<number, Table>} */
const tables = new Map();

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch(request) {
    const number = Number(request.url.split("/").pop());
    if (!tables.has(number)) tables.set(number, new Table(number));
    const table = tables.get(number);
    server.upgrade(request, { data: { table, seat: table.sit() } });
  },
  websocket: {
    open(socket) {
      const { table } = socket.data;
      socket.subscribe(table.name);
      socket.send(JSON.stringify({ type: "seated", seq: table.seq }));
    },
    message(socket, text) {
      const { table, seat } = socket.data;
      const event = table.play(seat, JSON.parse(text));
      if (event) server.publish(table.name, JSON.stringify(event));
    },
  },
});
console.log(`listening on http://127.0.0.1:${server.port}`);
