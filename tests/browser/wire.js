// Stands between a visitor's page and the test's server, to read what is sent and to hold back what comes.

import { EventEmitter, once } from "node:events";

/** Reloads the page, so that its socket passes through. */
export async function tapWire({ page }) {
  const traffic = new EventEmitter();
  const commands = [];
  const held = [];
  let isHeld = () => false;
  let rewrite = (frame) => frame;
  let line;

  await page.routeWebSocket(/\/ws$/, (socket) => {
    const server = socket.connectToServer();
    line = { socket, server };
    socket.onMessage((text) => {
      commands.push(JSON.parse(text));
      server.send(text);
      traffic.emit("frame");
    });
    server.onMessage((text) => {
      if (isHeld(JSON.parse(text))) held.push(text);
      else socket.send(JSON.stringify(rewrite(JSON.parse(text))));
      traffic.emit("frame");
    });
  });
  await page.reload();

  async function until(holds) {
    while (!holds()) await once(traffic, "frame", { signal: AbortSignal.timeout(20_000) });
  }

  return {
    /** Waits until the latest command of this one's type has these fields. */
    carries(command) {
      const latest = () => commands.findLast(({ type }) => type === command.type);
      return until(() => Object.entries(command).every(([field, value]) => latest()?.[field] === value));
    },

    /** The commands of a type that have been sent. */
    sent: (type) => commands.filter((command) => command.type === type),

    hold(test) {
      isHeld = test;
    },

    /** Changes each frame on its way to the page, as a dishonest server would. */
    tamper(change) {
      rewrite = (frame) => {
        change(frame);
        return frame;
      };
    },

    /** Waits until something holds that only a frame can bring about. */
    waitsFor: until,

    holds: (frames) => until(() => held.length >= frames),

    /** Lets the oldest frames through. */
    release(frames = held.length) {
      for (const text of held.splice(0, frames)) line.socket.send(text);
    },

    async drop() {
      commands.length = 0;
      await Promise.all([line.socket.close(), line.server.close()]);
    },
  };
}
