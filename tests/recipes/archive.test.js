// What deploy/archive packs, with a stand-in for the release build.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { test } from "node:test";
import { binary } from "../browser/server.js";
import { CHECKOUT } from "./files.js";
import { newFolder, run } from "./processes.js";

test("the release archive has every recipe", async () => {
  const target = newFolder();
  mkdirSync(join(target, "release"));
  symlinkSync(resolve(binary()), join(target, "release/cardroom"));
  const cargo = `#!/bin/sh\n[ "$1" = build ] || echo '{"target_directory":"${target}"}'\n`;
  writeFileSync(join(target, "cargo"), cargo, { mode: 0o755 });
  const deploy = join(CHECKOUT, "deploy");
  const env = { ...process.env, PATH: target + delimiter + process.env.PATH };
  const archive = (await run(join(deploy, "archive"), { env })).stdout.trim();

  const packed = (await run("tar", ["-tzf", archive])).stdout.match(/(?<=\/deploy\/).*[^/\n]$/gm);
  const isRecipe = (name) => statSync(join(deploy, name)).isFile() && !["archive", ".env"].includes(basename(name));
  assert.deepEqual(packed.sort(), readdirSync(deploy, { recursive: true }).filter(isRecipe).sort());
});
