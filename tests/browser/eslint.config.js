// Paths are relative to the top of the project, where `npm run lint` runs ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "static/vendor/"] },
  js.configs.recommended,
  { files: ["static/**"], languageOptions: { globals: { ...globals.browser, htmx: "readonly" } } },
  { files: ["benches/**"], languageOptions: { globals: globals.node } },
  // A test also holds functions that run in the page.
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
