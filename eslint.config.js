import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools/", "bin/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
        property, message: "Users' text must stay text.",
      }))],
    },
  },
  {
    files: ["net/web/page/**"],
    rules: {
      "no-restricted-syntax": ["error", {
        selector: "Literal[value=/^[A-Z][a-z]* [a-z]{2}/]:not(CallExpression[callee.name=/^t(Parts)?$/] > Literal:first-child, NewExpression[callee.name=/Error$/] > Literal)",
        message: "Players read this in their own language: write t(...).",
      }],
    },
  },
  { files: ["net/**", "examples/**", "internal/browser/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["net/web/page/**", "net/web/sdk/**", "examples/**"], languageOptions: { globals: globals.node } },
];
