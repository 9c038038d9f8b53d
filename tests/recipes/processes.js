// Runs programs for one test, on loopback ports and in folders of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { binary } from "../browser/server.js";

export const run = promisify(execFile);

const scratch = mkdtempSync(join(tmpdir(), "cardroom-recipes-"));
// Under root, nginx's workers are another user.
chmodSync(scratch, 0o755);
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function newFolder() {
  const folder = mkdtempSync(join(scratch, "test-"));
  chmodSync(folder, 0o755);
  return folder;
}

/** For programs that cannot be given port 0. */
export async function freePorts(count) {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const ports = listeners.map((listener) => listener.address().port);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return ports;
}

/** The program gets no variable but those in `env`, and is stopped when the test ends. */
export function launch(t, program, args, env = {}) {
  const child = spawn(program, args, { env });
  const closed = once(child, "close");
  const running = {
    stdout: child.stdout,
    log: "",
    hasEnded: () => child.exitCode !== null || child.signalCode !== null,
    /** Gives the exit status. */
    async stop() {
      child.kill("SIGTERM");
      return (await closed)[0];
    },
  };
  child.stderr.on("data", (chunk) => (running.log += chunk));
  t.after(running.stop);
  return running;
}

export async function untilListening(running, port) {
  running.stdout.resume();
  while (!running.hasEnded()) {
    const socket = connect(port, "127.0.0.1");
    try {
      return void (await once(socket, "connect"));
    } catch {
      await setTimeout(20);
    } finally {
      socket.destroy();
    }
  }
  throw new Error(`It ended before it listened:\n${running.log}`);
}

export async function startCardroom(t, args, env) {
  const running = launch(t, binary(), args, env);
  for await (const line of createInterface(running.stdout)) {
    const url = line.match(/^listening on (\S+)/)?.[1];
    if (url) return Object.assign(running, { url: new URL(url) });
  }
  await running.stop();
  throw new Error(`The server ended before it listened:\n${running.log}`);
}
