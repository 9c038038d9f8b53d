// The lobby works without the slash after a proxy's path, and without MAIN.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { startProxy } from "./proxy.js";
import { openRoom } from "./room.js";
import { startServer } from "./server.js";

const room = openRoom({ flags: ["--trusted-proxy", "127.0.0.1"] });

for (const [what, added] of [["cannot know", {}], ["is told", { "x-forwarded-prefix": "/games/cards" }]]) {
  test(`a path that the server ${what} needs no slash for the lobby, its cookie and its links`, async (t) => {
    const proxy = await startProxy(t, room.url, "/games/cards", { added });
    const bare = proxy.url.slice(0, -1);
    const ada = await room.visit(`${room.url}/healthz`);
    // A browser asks for the page's files while it is still reading it, and so at first beside the path.
    await ada.page.route(new URL("/games/assets/**", bare).href, (route) => route.abort());
    await ada.page.goto(`${bare}?from=chat#top`);
    await ada.seesGames();
    assert.equal(ada.link, `${proxy.url}?from=chat#top`);
    assert.equal(await ada.page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(14, 21, 19)");
    assert.equal(await ada.page.locator(".to-plan").evaluate(({ href }) => href), `${proxy.url}plan`);
    await ada.createTable();
    assert.equal(ada.link, `${proxy.url}t/${ada.code}`);
    await ada.page.reload();
    await ada.hasBank("10,000");
    assert.equal(ada.link, `${proxy.url}t/${ada.code}`);

    await ada.page.evaluate(() => localStorage.clear());
    await ada.page.goto(bare);
    await ada.sees(".your-table");
    assert.deepEqual((await ada.page.context().cookies()).map(({ path }) => path), ["/games/cards"]);
  });
}

test("with no standing table, nothing offers MAIN, and Play still deals", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "cardroom-"));
  writeFileSync(join(folder, "closed.toml"), "[tables.MAIN]\nopen = false\n[tables.CASINO]\nopen = false\n");
  const server = await startServer({ flags: ["--config", join(folder, "closed.toml")] });
  t.after(() => server.stop().then(() => rmSync(folder, { recursive: true })));
  const ada = await room.visit(`${server.url}/t/MAIN`);
  await ada.sees("#notice", "MAIN");
  await ada.seesGames();
  await ada.sees(".open-tables .none");
  assert.doesNotMatch(await ada.page.locator("#screen").textContent(), /MAIN/);
  await ada.play("classic");
  await ada.sees(".status", /Place your bet|Your turn|Deal/);
  assert.notEqual(ada.code, "MAIN");
});
