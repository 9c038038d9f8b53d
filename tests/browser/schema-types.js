// Writes the client's protocol types from the schema that the built server prints.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";

import { compile } from "json-schema-to-typescript";

import { binary } from "./server.js";

/**
 * The generator drops whatever stands beside a `$ref` or a `oneOf`, and with it the `type` that tells frames apart.
 * An `allOf` means the same, and comes out as an intersection.
 */
function intersectSiblings(_key, node) {
  if (node?.type !== "object" || !(node.$ref || node.oneOf)) return node;
  const { $ref, oneOf, description, ...siblings } = node;
  return { description, allOf: [$ref ? { $ref } : { oneOf }, siblings] };
}

const schema = JSON.parse(execFileSync(binary(), ["schema"], { encoding: "utf8" }), intersectSiblings);
const types = await compile(schema, "cardroom", {
  additionalProperties: false,
  bannerComment: "// Generated from `cardroom schema` by `npm run typecheck`.",
});
const folder = new URL("../../web-client/types/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL("protocol.d.ts", folder), types);
