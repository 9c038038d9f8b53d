// Runs the built server on a free port, with data of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export function binary() {
  const path = process.env.CARDROOM_BIN;
  if (!path) throw new Error("Set CARDROOM_BIN to the built server, such as target/debug/cardroom.");
  return path;
}

export async function startServer(listen = "127.0.0.1:0", data = mkdtempSync(join(tmpdir(), "cardroom-"))) {
  const child = spawn(binary(), ["serve", "--listen", listen, "--data", data, "--no-rate-limits"]);
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  await once(child, "spawn");
  const closed = once(child, "close");

  async function stop() {
    child.kill("SIGTERM");
    await closed;
    rmSync(data, { recursive: true, force: true });
  }

  /** Gives the server no chance to tidy up, and leaves its data for another. */
  async function crash() {
    child.kill("SIGKILL");
    await closed;
  }

  for await (const line of createInterface(child.stdout)) {
    const url = line.match(/^listening on (\S+)/)?.[1];
    if (url) return { url, data, stop, crash };
  }
  await stop();
  throw new Error(`The server ended before it listened:\n${log}`);
}
