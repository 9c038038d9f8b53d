// The page uses nothing that is missing from the oldest browsers that the manual names.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { scriptFeatures } from "./features/scripts.js";
import { styleFeatures } from "./features/styles.js";

const compatibility = createRequire(import.meta.url)("@mdn/browser-compat-data");
const CLIENT = fileURLToPath(new URL("../../web-client/", import.meta.url));
const MANUAL = new URL("../../docs/browser.md", import.meta.url);

/** The manual's rows, and the data's names for the browsers in each. */
const ROWS = { "Chrome and Edge": ["chrome", "chrome_android", "edge"], Firefox: ["firefox", "firefox_android"], Safari: ["safari", "safari_ios"] };

/** The page looks before it uses these, or works as well without them. */
const OPTIONAL = [
  /^api\.(Navigator\.(share|vibrate|wakeLock)$|WakeLock)/,
  /^css\.properties\.(cursor|mask-image|print-color-adjust|break-after)\b/,
  /^css\.selectors\.-(moz|webkit)-progress-/,
  /^css\.properties\.content\.alt_text$/,
  /^css\.properties\.[\w-]+\.safe$/,
  /^html\.global_attributes\.(autocapitalize|autocorrect)$/,
];

/** Each feature that the page cannot do without, with a file that uses it. */
function neededFeatures() {
  const files = readdirSync(CLIENT, { recursive: true }).map((name) => join(CLIENT, name));
  const ending = (suffix) => files.filter((file) => file.endsWith(suffix));
  const read = (file) => readFileSync(file, "utf8");
  const uses = [
    ...scriptFeatures(ending(".js")),
    ...ending(".css").map((file) => [file, styleFeatures(read(file))]),
    ...ending(".html").map((file) => [file, markupFeatures(read(file))]),
  ];
  const features = new Map(uses.flatMap(([file, keys]) => keys.map((key) => [key, relative(CLIENT, file)])));
  return [...features].filter(([key]) => supportOf(key) && !OPTIONAL.some((pattern) => pattern.test(key)));
}

function markupFeatures(html) {
  return [...html.matchAll(/<(\w+)([^>]*)>/g)].flatMap(([, tag, rest]) => {
    const attributes = rest.replace(/"[^"]*"/g, "").match(/[\w-]+/g) ?? [];
    return [`html.elements.${tag}`, ...attributes.flatMap((name) => [`html.elements.${tag}.${name}`, `html.global_attributes.${name}`])];
  });
}

function supportOf(key) {
  return key.split(".").reduce((data, name) => data?.[name], compatibility)?.__compat?.support;
}

/** The first version to have a feature under its own name. Infinity if none has. */
function firstVersion(key, browser) {
  const ways = [supportOf(key)[browser]].flat().filter((way) => !way.prefix && !way.alternative_name && !way.flags);
  return Math.min(...ways.map(({ version_added }) => parseFloat(String(version_added).replace("≤", "")) || Infinity));
}

const features = neededFeatures();

for (const [row, browsers] of Object.entries(ROWS)) {
  test(`the manual names the oldest ${row} with every feature that the page needs`, () => {
    const named = Number(readFileSync(MANUAL, "utf8").match(new RegExp(`^\\| ${row}[^|]*\\| ([\\d.]+) `, "m"))[1]);
    const needs = features.map(([key, file]) => ({ key, file, version: Math.max(...browsers.map((its) => firstVersion(key, its))) }));
    assert.deepEqual(needs.filter(({ version }) => version > named).map(({ key, file, version }) => `${file}: ${key} needs ${version}`), []);
    assert.equal(Math.max(...needs.map(({ version }) => version)), named);
  });
}
