// The commands and variables of the Dockerfile and the Compose files, given to the binary. Docker itself is not run.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary } from "../browser/server.js";
import { startPebble } from "./certificates.js";
import { Client } from "./client.js";
import { CHECKOUT, composeServices, image, read } from "./files.js";
import { freePorts, newFolder, run, startCardroom } from "./processes.js";

const [ONE_NODE, CLUSTER] = ["deploy/one-node/compose.yaml", "deploy/compose.yaml"];
const PASSWORD = "three $ #blind mice";
const SECRET = "the-recipe-tests-secret";
const timeout = 60_000;

/** Starts what the service's container would, on another port and folder, and runs the image's health check. */
async function startContainer(t, service, changes = {}) {
  const [port] = await freePorts(1);
  const env = { ...image().environment, ...service.environment, PORT: port, CARDROOM_DATA: newFolder(), ...changes };
  const server = await startCardroom(t, service.command ?? image().command, env);
  assert.equal(server.url.host, `0.0.0.0:${port}`);
  await run(binary(), image().healthCheck, { env });
  return { port, env };
}

async function hello(t, client, password) {
  const answer = await (await client.connect(t)).ask({ type: "hello", name: "Ada", password });
  return answer.code ?? answer.type;
}

test("the image listens on a platform's PORT, and by default on the one that it exposes", { timeout }, async (t) => {
  const { environment, exposed, volume } = image();
  assert.deepEqual([environment.PORT, environment.CARDROOM_DATA], [exposed, volume]);
  await startContainer(t, {});
});

test("the Compose files set only variables that the server reads, and name only files that exist", async () => {
  const help = (await run(binary(), ["serve", "--help"])).stdout;
  for (const file of [ONE_NODE, CLUSTER]) {
    for (const service of Object.values(composeServices(file, { CARDROOM_PASSWORD: "a", CARDROOM_DOMAIN: "b" }))) {
      const mounted = (service.volumes ?? []).map((volume) => volume.split(":")[0]).filter((source) => source.startsWith("."));
      const paths = service.build ? [join(service.build, "Dockerfile")] : mounted;
      for (const path of paths) assert.ok(existsSync(join(CHECKOUT, file, "..", path)), path);
      if (service.build) for (const name of Object.keys(service.environment)) assert.match(help, new RegExp(`\\b${name}\\b`));
    }
  }
});

test("one node serves a private room at its domain", { timeout }, async (t) => {
  const pebble = await startPebble(t);
  const { CARDROOM_ACME_DIRECTORY, SSL_CERT_FILE } = pebble.variables;
  const given = { CARDROOM_DOMAIN: "cards.example.org", CARDROOM_PASSWORD: PASSWORD, CARDROOM_ADMIN_SECRET: SECRET };
  const { cardroom } = composeServices(ONE_NODE, { ...given, CARDROOM_ACME_DIRECTORY });
  assert.equal(cardroom.environment.CARDROOM_ACME_DIRECTORY, CARDROOM_ACME_DIRECTORY, "or it would ask a real authority");
  assert.deepEqual(cardroom.ports, ["80:80", `443:${cardroom.environment.PORT}`]);
  assert.deepEqual(cardroom.volumes, [`data:${image().volume}`]);

  const [plainPort] = await freePorts(1);
  const { port, env } = await startContainer(t, cardroom, { SSL_CERT_FILE, CARDROOM_HTTP_LISTEN: `127.0.0.1:${plainPort}` });
  const client = new Client(`https://cards.example.org:${port}`, pebble);
  assert.deepEqual([await hello(t, client), await hello(t, client, PASSWORD)], ["bad_password", "welcome"]);
  assert.equal((await new Client(`http://cards.example.org:${plainPort}`).request("/t/MAIN")).location, `${client.site}/t/MAIN`);
  assert.match((await run(binary(), ["admin", "tables"], { env })).stdout, /MAIN/);
});

test("one node is open to all only if its password is made empty", () => {
  const domain = { CARDROOM_DOMAIN: "cards.example.org" };
  assert.throws(() => composeServices(ONE_NODE, domain), /set CARDROOM_PASSWORD/);
  assert.equal(composeServices(ONE_NODE, { ...domain, CARDROOM_PASSWORD: "" }).cardroom.environment.CARDROOM_PASSWORD, "");
});

test("the cluster's CARDROOM_PASSWORD is the database's, and the room has its own", { timeout }, async (t) => {
  async function node(variables) {
    const { node1, postgres } = composeServices(CLUSTER, { CARDROOM_PASSWORD: "c0ffee", ...variables });
    assert.equal(new URL(node1.environment.CARDROOM_DATABASE).password, "c0ffee");
    assert.equal(postgres.environment.POSTGRES_PASSWORD, "c0ffee");
    const { port } = await startContainer(t, node1, { CARDROOM_DATABASE: "", CARDROOM_NATS: "" });
    return new Client(`http://127.0.0.1:${port}`);
  }
  assert.equal(await hello(t, await node({})), "welcome");
  const closed = await node({ CARDROOM_ROOM_PASSWORD: PASSWORD });
  assert.deepEqual([await hello(t, closed, "c0ffee"), await hello(t, closed, PASSWORD)], ["bad_password", "welcome"]);
});

test("the cluster's nginx has the main file, and may open the files that it asks for", () => {
  const { proxy } = composeServices(CLUSTER, { CARDROOM_PASSWORD: "c0ffee" });
  assert.ok(proxy.volumes.includes("./nginx-main.conf:/etc/nginx/nginx.conf:ro"));
  assert.ok(proxy.ulimits.nofile >= Number(read("deploy/nginx-main.conf").match(/^worker_rlimit_nofile (\d+)/m)[1]));
});
