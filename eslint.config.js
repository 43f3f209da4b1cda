import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Users' text must stay text." }));

// The type check refuses the JavaScript that came after 2023. These are of that year, or of the DOM.
const TOO_NEW = [
  "toSorted", "toSpliced", "toReversed", "with", "Segmenter", "canParse", "checkVisibility", "showPopover", "togglePopover", "userActivation",
  "startViewTransition", "computedStyleMap", "roundRect", "ariaLabel", "adoptedStyleSheets", "attachInternals",
].map((property) => ({ property, message: "A browser in docs/playing.md lacks it." }));

const LOOKBEHIND = { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari 16 has no lookbehind." };

export default [
  { ignores: [".tools/", "bin/", "net/web/page/vendor/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...MARKUP],
    },
  },
  {
    files: ["net/web/{page,sdk,worker}/**"],
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-properties": ["error", ...MARKUP, ...TOO_NEW],
      "no-restricted-syntax": ["error", LOOKBEHIND],
    },
  },
  {
    files: ["net/web/{page,sdk}/**"],
    ignores: ["net/web/page/ui/language.js"],
    rules: {
      "no-restricted-globals": ["error", ...["localStorage", "sessionStorage"].map((name) => ({ name, message: "It throws where site data is blocked; use sdk/storage.js." }))],
    },
  },
  {
    files: ["net/web/page/**"],
    rules: {
      "no-restricted-syntax": ["error", LOOKBEHIND, {
        selector: "Literal[value=/^[A-Z][a-z]* [a-z]{2}/]:not(CallExpression[callee.name=/^t(Parts)?$/] > Literal:first-child, NewExpression[callee.name=/Error$/] > Literal)",
        message: "Players read this in their own language: write t(...).",
      }],
    },
  },
  { files: ["net/web/page/too-old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" }, rules: { "no-var": "off", "no-restricted-syntax": "off" } },
  { files: ["net/**", "examples/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["net/web/page/**", "net/web/sdk/**", "examples/**"], languageOptions: { globals: globals.node } },
];
