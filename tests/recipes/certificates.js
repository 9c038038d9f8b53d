// Certificates that need no real authority: a self-signed one, and a Pebble that issues them by ACME.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../browser/programs.js";
import { Client } from "./client.js";
import { freePorts, launch, newFolder, run, untilListening } from "./processes.js";

export async function selfSigned() {
  const folder = newFolder();
  const [chain, key] = [join(folder, "fullchain.pem"), join(folder, "privkey.pem")];
  await run("openssl", [
    ..."req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test".split(" "),
    ...["-addext", "subjectAltName=DNS:example.org,DNS:cards.example.org,IP:127.0.0.1"],
    ...["-addext", "basicConstraints=critical,CA:FALSE", "-out", chain, "-keyout", key],
  ]);
  return { folder, chain, key, ca: readFileSync(chain) };
}

/** Gives the variables that point a server at it, and the root of what it issues. */
export async function startPebble(t) {
  const [port, management] = await freePorts(2);
  const own = await selfSigned();
  const config = join(own.folder, "pebble.json");
  const addresses = { listenAddress: `127.0.0.1:${port}`, managementListenAddress: `127.0.0.1:${management}` };
  writeFileSync(config, JSON.stringify({ pebble: { ...addresses, certificate: own.chain, privateKey: own.key } }));
  // It must not look the domain up, or call it. The Rust tests answer a real challenge.
  const env = { PEBBLE_VA_ALWAYS_VALID: "1", PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0" };
  const pebble = launch(t, findProgram("PEBBLE", ["pebble"]), ["-config", config], env);
  await untilListening(pebble, port);
  await untilListening(pebble, management);
  const root = await new Client(`https://example.org:${management}`, own).request("/roots/0");
  const variables = { CARDROOM_ACME_DIRECTORY: `https://127.0.0.1:${port}/dir`, SSL_CERT_FILE: own.chain };
  return { variables, ca: root.body, stop: pebble.stop };
}
