// A plain-text client, as websocat is: words out, a line a frame in.

import assert from "node:assert/strict";
import { on, once } from "node:events";

import { WebSocket } from "ws";

const PATIENCE_MS = 60_000;

/** Connects to a table's link until the test ends. */
export async function connectTypist(t, link) {
  const socket = new WebSocket(link.replace(/^http/, "ws"));
  const frames = on(socket, "message", { signal: AbortSignal.timeout(PATIENCE_MS) });
  const heard = [];
  t.after(() => socket.terminate());
  await once(socket, "open");

  return {
    type(words) {
      socket.send(`${words}\n`);
    },

    /** Reads on to the next line that matches. */
    async hears(pattern) {
      for (;;) {
        const { value } = await frames.next().catch(() => assert.fail(`No ${pattern} in:\n${heard.join("\n")}`));
        const line = String(value[0]).trimEnd();
        heard.push(line);
        assert.doesNotMatch(line, /\n/, "a frame holds one line");
        if (pattern.test(line)) return;
      }
    },
  };
}
