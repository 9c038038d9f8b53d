// deploy/cardroom.service, with the settings that docs/first-server.md gives it. systemd checks the unit, but does not run it.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { binary } from "../browser/server.js";
import { startPebble } from "./certificates.js";
import { Client } from "./client.js";
import { CHECKOUT, assignments, read } from "./files.js";
import { freePorts, newFolder, run, startCardroom } from "./processes.js";

const UNIT = "deploy/cardroom.service";
const unit = assignments(read(UNIT));
const [program, ...args] = unit.ExecStart.split(" ");
const timeout = 60_000;

/** The unit's variables, with its state directory, ports and authority moved to the test's own. */
async function environment(authority) {
  const guide = read("docs/first-server.md");
  const [, path, lines] = guide.match(/sudo tee (\S+) <<EOF\n(.*?)\nEOF/s);
  assert.equal(path, unit.EnvironmentFile);
  const written = (await run("sh", ["-c", `cat <<EOF\n${lines}\nEOF`])).stdout;
  const variables = { ...assignments(unit.Environment), ...assignments(written) };
  assert.equal(variables.CARDROOM_DATA, `/var/lib/${unit.StateDirectory}`, "the one folder that it may write to");
  const [port, plainPort] = await freePorts(2);
  const ports = { CARDROOM_LISTEN: `127.0.0.1:${port}`, CARDROOM_HTTP_LISTEN: `127.0.0.1:${plainPort}` };
  return { ...variables, ...ports, ...authority, CARDROOM_DATA: newFolder() };
}

test("systemd finds no fault in the unit", async () => {
  const copy = join(newFolder(), "cardroom.service");
  writeFileSync(copy, read(UNIT, { [program]: resolve(binary()) }));
  // It only warns of a key that it does not know.
  const { stderr } = await run("systemd-analyze", ["verify", copy]);
  assert.doesNotMatch(stderr, /cardroom\.service/);
});

test("systemd rates the unit's exposure at 2 in 10 or less", async () => {
  await run("systemd-analyze", ["security", "--offline=true", "--threshold=20", join(CHECKOUT, UNIT)]);
});

test("the unit's command serves a private room by HTTPS, and restarts without the authority", { timeout }, async (t) => {
  const pebble = await startPebble(t);
  const env = await environment(pebble.variables);
  const server = await startCardroom(t, args, env);
  const client = new Client(`https://${env.CARDROOM_DOMAIN}:${server.url.port}`, pebble);
  const { ask } = await client.connect(t);
  assert.equal((await ask({ type: "hello", name: "Ada" })).code, "bad_password");
  const { token } = await ask({ type: "hello", name: "Ada", password: env.CARDROOM_PASSWORD });
  const { invite, table } = await ask({ type: "create", preset: "casino" });
  assert.equal(invite, `${client.site}/t/${table}`);
  assert.match((await run(binary(), ["admin", "players"], { env })).stdout, /Ada/);
  assert.equal(await server.stop(), 0);

  await pebble.stop();
  await startCardroom(t, args, env);
  assert.equal((await (await client.connect(t)).ask({ type: "hello", token })).name, "Ada");
});

test("a server that gets no certificate ends with a status that the unit does not restart", { timeout }, async () => {
  const [deadPort] = await freePorts(1);
  const env = await environment({ CARDROOM_ACME_DIRECTORY: `https://127.0.0.1:${deadPort}/dir` });
  const { code, stderr } = await run(binary(), args, { env, timeout }).catch((error) => error);
  assert.match(stderr, /certificate/);
  assert.ok(unit.RestartPreventExitStatus.split(" ").includes(String(code)), `status ${code}`);
});

test("the copy from before an upgrade takes the store back to the older version's", { timeout }, async (t) => {
  const env = { CARDROOM_DATA: newFolder(), CARDROOM_LISTEN: "127.0.0.1:0" };
  const [store, backups] = ["cardroom.db", "backups"].map((name) => join(env.CARDROOM_DATA, name));
  copyFileSync(join(CHECKOUT, "tests/releases/0.1.0/cardroom.db"), store);
  const released = schemaVersion(store);
  await (await startCardroom(t, args, env)).stop();
  assert.ok(schemaVersion(store) > released);

  const copy = readdirSync(backups).find((name) => name.startsWith("before-upgrade-"));
  await run(binary(), ["restore", join(backups, copy)], { env });
  assert.equal(schemaVersion(store), released);
});

/** SQLite's `user_version`, from the file's header. */
function schemaVersion(path) {
  return readFileSync(path).readUInt32BE(60);
}
