// Colyseus at its leanest: a room per table and plain broadcasts, with no state sync and no heartbeat.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { SEATS, Table } from "./table.mjs";

class TableRoom extends Room {
  maxClients = SEATS;

  /** @param {{number: number}} options */
  onCreate({ number }) {
    this.table = new Table(number);
    this.onMessage("move", (client, move) => {
      const event = this.table.play(client.userData, move);
      if (event) this.broadcast("event", event);
    });
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin(client) {
    client.userData = this.table.sit();
    client.send("event", { type: "seated", seq: this.table.seq });
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("table", TableRoom);
await server.listen(0, "127.0.0.1");
console.log(`listening on http://127.0.0.1:${transport.server.address().port}`);
