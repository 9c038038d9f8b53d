// Reads the recipes, as the programs that they are for would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import yaml from "js-yaml";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** Each of `changes` must find its text, so that no test runs a recipe with a real address left in it. */
export function read(path, changes = {}) {
  let text = readFileSync(join(CHECKOUT, path), "utf8");
  for (const [old, replacement] of Object.entries(changes)) {
    assert.ok(text.includes(old), `${path} has no ${old}`);
    text = text.replaceAll(old, replacement);
  }
  return text;
}

/** The `KEY=VALUE` lines of a unit or an environment file. The last of a key counts. */
export function assignments(text) {
  return Object.fromEntries([...text.matchAll(/^(\w+)=('?)(.*)\2$/gm)].map(([, key, , value]) => [key, value]));
}

/** The services of a Compose file, with `${NAME}`, `${NAME:-default}` and `${NAME:?error}` filled in. */
export function composeServices(path, variables) {
  function fill(whole, name, colon, operator, word) {
    const value = variables[name];
    if (value !== undefined && !(colon && value === "")) return value;
    if (operator === "?") throw new Error(word);
    return word ?? "";
  }
  const filled = (key, value) => (typeof value === "string" ? value.replace(/\$\{(\w+)(?:(:?)([-?])([^}]*))?\}/g, fill) : value);
  return JSON.parse(JSON.stringify(yaml.load(read(path)).services), filled);
}

/** What the Dockerfile's image runs. Each command is given without the program's name. */
export function image() {
  const argument = (instruction) => read("Dockerfile").match(new RegExp(`^${instruction} (.*)`, "m"))[1];
  assert.deepEqual(JSON.parse(argument("ENTRYPOINT")), ["cardroom"]);
  return {
    environment: assignments(argument("ENV").replaceAll(" ", "\n")),
    command: JSON.parse(argument("CMD")),
    healthCheck: JSON.parse(argument("HEALTHCHECK .* CMD")).slice(1),
    exposed: argument("EXPOSE"),
    volume: argument("VOLUME"),
  };
}
