import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "www/pkg", "test-results", "python/sightline/widget.js"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["www/**", "tests/**", "bench/**"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", "tests/**", "bench/**", "bin/**", "xtask/**", "examples/**"], languageOptions: { globals: globals.node } },
  // The page calls what a starter defines, and a starter names all that it is given.
  { files: ["www/starters/**"], rules: { "no-unused-vars": "off" } },
];
