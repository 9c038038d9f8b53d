// Scripted players, for tables too large to fill with browsers.

import assert from "node:assert/strict";
import { once } from "node:events";

import { WebSocket } from "ws";

/** Seats players with these names, in order, until the test ends. Each sends a command, and has its `socket`. */
export async function seatCrowd(t, url, table, names) {
  const crowd = await Promise.all(names.map((name) => connect(t, url, name)));
  for (const send of crowd) await send({ type: "join", table });
  return crowd;
}

async function connect(t, url, name) {
  const socket = new WebSocket(new URL("ws", url.replace(/^http/, "ws")));
  const unanswered = new Map();
  let lastId = 0;
  t.after(() => socket.terminate());
  socket.on("message", (text) => {
    const frame = JSON.parse(text);
    unanswered.get(frame.id)?.(frame);
  });
  await once(socket, "open");

  async function send(command) {
    const id = ++lastId;
    socket.send(JSON.stringify({ ...command, id }));
    const answer = await new Promise((resolve) => unanswered.set(id, resolve));
    assert.notEqual(answer.type, "error", answer.message);
    return answer;
  }

  await send({ type: "hello", name });
  return Object.assign(send, { socket });
}
