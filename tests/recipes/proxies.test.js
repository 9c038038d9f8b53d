// The server behind each nginx and Caddy recipe.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "./client.js";
import { newFolder, startCardroom } from "./processes.js";
import { FRONT, RECIPES, SUBPATH_RECIPES, nginxCluster, nginxSite } from "./proxies.js";

const SECRET = "the-recipe-tests-secret";
const PLAYER = "127.0.0.7";
const timeout = 60_000;

async function behind(t, recipe, { trusted = recipe.trusted, flags = [], hasFront } = {}) {
  const own = ["--listen", "127.0.0.1:0", "--data", newFolder(), "--admin-secret", SECRET];
  const server = await startCardroom(t, ["serve", ...own, "--trusted-proxy", trusted, ...flags]);
  const proxy = await recipe.start(t, server.url.host, { hasFront });
  const visitor = (options) => new Client(proxy.site, { ca: proxy.ca, from: PLAYER, ...options });
  return { ...proxy, visitor };
}

/** Seats a player, and gives the start of their invite link and the address that the operator sees. */
async function sit(t, client, name) {
  const { ask } = await client.connect(t);
  await ask({ type: "hello", name });
  const { invite, table } = await ask({ type: "create", preset: "casino" });
  const { players } = JSON.parse((await client.order(SECRET, "players", table)).body);
  return { site: invite.replace(`/t/${table}`, ""), address: players[0].address };
}

for (const recipe of RECIPES) {
  test(`${recipe.file} serves the room`, { timeout }, async (t) => {
    const { site, visitor } = await behind(t, recipe);
    const client = visitor();

    await t.test("each page finds its script", async () => {
      for (const path of ["/", "/t/MAIN", "/admin"]) {
        const page = await client.request(path, { headers: { accept: "text/html" } });
        assert.equal(page.status, 200, path);
        const base = new URL(page.body.match(/<base href="(.*?)"/)?.[1] ?? "", site + path);
        const script = new URL(page.body.match(/<script [^>]*src="(.*?)"/)[1], base).href;
        assert.ok(script.startsWith(`${site}/assets/`), script);
        assert.equal((await client.request(script.slice(site.length))).status, 200, script);
      }
    });

    await t.test("a player has their own address, and an invite to the site", async () => {
      assert.deepEqual(await sit(t, client, "Ada"), { site, address: PLAYER });
    });

    await t.test("a client's own X-Forwarded headers are not believed", async () => {
      const headers = { "x-forwarded-for": "198.51.100.1", "x-forwarded-host": "example.net", "x-forwarded-prefix": "/x" };
      assert.deepEqual(await sit(t, visitor({ headers }), "Bo"), { site, address: PLAYER });
    });

    await t.test("another site's page is refused", async () => {
      await assert.rejects(client.connect(t, "/ws", "https://example.net"), /403/);
    });

    await t.test("the metrics are not published under any spelling", async () => {
      assert.equal((await client.request("/metrics")).status, 404);
      for (const path of ["/metrics?a", "//metrics", "/metrics/", "/Metrics", "/%6detrics", "/t/../metrics"]) {
        assert.ok([308, 404].includes((await client.request(path)).status), path);
      }
    });
  });

  test(`${recipe.file} lets browsers in even if --trusted-proxy is wrong`, { timeout }, async (t) => {
    const { visitor } = await behind(t, recipe, { trusted: "192.0.2.1" });
    assert.equal((await sit(t, visitor(), "Ada")).address, "127.0.0.1");
  });

  test(`${recipe.file} tells players apart behind another proxy`, { timeout }, async (t) => {
    const { visitor } = await behind(t, recipe, { trusted: `${recipe.trusted},${FRONT}`, hasFront: true });
    // The first address is the player's own invention, and the second is added by the proxy in front.
    const headers = { "x-forwarded-for": "198.51.100.1, 203.0.113.5" };
    assert.equal((await sit(t, visitor({ from: FRONT, headers }), "Ada")).address, "203.0.113.5");
    assert.equal((await sit(t, visitor({ headers }), "Bo")).address, PLAYER, "a player who goes round it");
  });
}

for (const recipe of [nginxSite, nginxCluster]) {
  test(`${recipe.file} holds 1,200 sockets under deploy/nginx-main.conf`, { timeout }, async (t) => {
    const { visitor } = await behind(t, recipe);
    const sockets = [];
    // An address may have 256.
    for (let address = 1; address <= 12; address++) {
      const client = visitor({ from: `127.0.1.${address}` });
      sockets.push(...(await Promise.all(Array.from({ length: 100 }, () => client.connect(t)))));
    }
    const answers = await Promise.all(sockets.map(({ ask }) => ask({ type: "ping" })));
    assert.equal(answers.filter(({ type }) => type === "pong").length, 1200);
    for (const { close } of sockets) close();
  });
}

for (const recipe of SUBPATH_RECIPES) {
  test(`${recipe.file} takes /cards without its slash`, { timeout }, async (t) => {
    const { site, visitor } = await behind(t, recipe);
    assert.equal((await visitor().request("")).location, `${site}/`);
    assert.equal((await visitor().request("?a=1")).location, `${site}/?a=1`);
    await visitor().connect(t, "");
    assert.doesNotMatch((await visitor().request("harp")).body, /cardroom|no such page/, "/cardsharp is the site's own");
  });
}

test(`${nginxSite.file} sends http to https`, { timeout }, async (t) => {
  const { plainPort } = await behind(t, nginxSite);
  const { location } = await new Client(`http://cards.example.org:${plainPort}`).request("/t/MAIN?a=1");
  assert.equal(location, "https://cards.example.org/t/MAIN?a=1");
});

test(`${nginxCluster.file} gives https invites behind a proxy that ends TLS`, { timeout }, async (t) => {
  const { site, visitor } = await behind(t, nginxCluster, { hasFront: true });
  const client = visitor({ from: FRONT, headers: { "x-forwarded-proto": "https" } });
  assert.equal((await sit(t, client, "Ada")).site, site.replace("http", "https"));
});
