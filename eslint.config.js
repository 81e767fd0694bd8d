import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"].map((property) => ({
  property,
  message: "A ruleset's text and a player's name must stay text. Build nodes with dom.js.",
}));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-eval": "error", "no-restricted-properties": ["error", ...markup] },
  },
];
