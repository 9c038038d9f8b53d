// Lint rules for the web client, its tests and the example bot.

import js from "@eslint/js";
import globals from "globals";

const message = "Players' text is only ever text: clone a <template> and set textContent.";
const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment"];
const topLevelAwait = {
  selector: ":matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)",
  message: "WebKit mishandles top-level await in a module that is imported twice at once. For markup, call needMarkup.",
};

export default [
  { ignores: ["web-client/types/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["web-client/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": ["error", ...markupSinks.map((property) => ({ property, message }))],
      "no-restricted-syntax": ["error", topLevelAwait],
    },
  },
  {
    files: ["examples/**", "tests/recipes/**"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["bench/peers/**"],
    languageOptions: { globals: { ...globals.node, Bun: "readonly" } },
  },
  {
    // Tests also hold functions that run in the page.
    files: ["tests/browser/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
