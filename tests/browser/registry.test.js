// Each game in the registry has the pieces that the page finds by its name, which the type checker cannot see.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { GAMES } from "../../web-client/games/registry.js";

const read = (path) => readFileSync(new URL(`../../web-client/${path}`, import.meta.url), "utf8");

for (const game of Object.keys(GAMES)) {
  test(`${game} has a picture, markup, styles and a form for its rules`, () => {
    assert.ok(read("lobby/pictures.svg").includes(`<symbol id="${game}"`), `add ${game} to lobby/pictures.svg`);
    assert.ok(read(`games/${game}/rules.html`).includes(`id="${game}-rules"`), `rules.html needs ${game}-rules`);
    for (const file of ["view.html", "view.css"]) assert.notEqual(read(`games/${game}/${file}`), "");
  });
}
