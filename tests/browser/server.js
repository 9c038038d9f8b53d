// Runs the built server on a free port, with data of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export const SECRET = "the-browser-tests-secret";

export function binary() {
  const path = process.env.CARDROOM_BIN;
  if (!path) throw new Error("Set CARDROOM_BIN to the built server, such as target/debug/cardroom.");
  return path;
}

/** With `limits`, the lines of a config file's `[limits]`, the rest are at their defaults. Without, they are lifted. */
export async function startServer({ listen = "127.0.0.1:0", data = mkdtempSync(join(tmpdir(), "cardroom-")), limits, secret = SECRET, flags = [] } = {}) {
  const config = join(data, "cardroom.toml");
  if (limits !== undefined) writeFileSync(config, `[limits]\n${limits}\n`);
  const limiting = limits === undefined ? ["--no-rate-limits"] : ["--config", config];
  const child = spawn(binary(), ["serve", "--listen", listen, "--data", data, "--admin-secret", secret, ...limiting, ...flags]);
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

  /** Gives a new folder that holds a backup as its store. */
  async function backUp() {
    const folder = mkdtempSync(join(tmpdir(), "cardroom-"));
    await promisify(execFile)(binary(), ["backup", "--data", data, join(folder, "cardroom.db")]);
    return folder;
  }

  for await (const line of createInterface(child.stdout)) {
    const url = line.match(/^listening on (\S+)/)?.[1];
    const order = (...words) => promisify(execFile)(binary(), ["admin", "--url", url, "--admin-secret", secret, ...words]);
    if (url) return { url, data, stop, crash, backUp, order };
  }
  await stop();
  throw new Error(`The server ended before it listened:\n${log}`);
}
