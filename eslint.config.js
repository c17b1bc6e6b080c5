import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const noImports = (...patterns) => ({ "no-restricted-imports": ["error", { patterns }] });
const NO_NODE = { group: ["node:*", "**/scripts/**"], message: "Pages load this code too." };

export default defineConfig(
  globalIgnores(["build", "dist", "coverage", "reports", ".stryker-tmp", "src/.observablehq"]),
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["{src,scripts,examples}/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    // A seed and a commit have to reproduce any run.
    files: ["src/lib/**"],
    rules: {
      "no-restricted-globals": ["error", "Date", "performance", "crypto", "process"],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
      ...noImports(NO_NODE),
    },
  },
  {
    files: ["src/lib/guardian/**"],
    rules: noImports({
      regex: "^(?!\\./)",
      message: "The arbiter imports nothing outside itself.",
    }),
  },
  {
    files: ["src/lib/sim/**"],
    rules: noImports({
      regex: "^(?!\\./|\\.\\./guardian/(types|setting-table)\\.js$)",
      message: "The simulator knows only the arbiter's types.",
    }),
  },
);
