import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const noImports = (...patterns) => ({ "no-restricted-imports": ["error", { patterns }] });
const NO_SCRIPTS = { group: ["**/scripts/**"], message: "Nothing imports from scripts." };
const NO_NODE = { group: ["node:*", "**/host/**"], message: "Pages load this code too." };
const NO_SITE = { group: ["**/components/**", "**/data/**"], message: "The site comes last." };

/** The library's folders, in the order that data flows. Each imports only from those before it. */
// prettier-ignore
const LAYERS = [
  "guardian", "statistics", "sim", "risk", "arbiters", "evaluate", "tuning", "protocols", "files",
  "crashes", "logs", "fit", "openscenario", "search", "report", "studies", "gate",
];

/** Narrower still than their place in the order. */
const ALSO_BANNED = {
  guardian: [
    {
      regex: "^(?!\\./|\\.\\./((check|track)/[\\w-]+|types|settings)\\.js$)",
      message: "The arbiter imports nothing outside itself.",
    },
  ],
  sim: [
    {
      regex: "/guardian/(?!(types|setting-table)\\.js$)",
      message: "The simulator knows only the arbiter's types.",
    },
  ],
};

function layer(name, index) {
  const later = LAYERS.slice(index + 1).join("|") || "$^";
  const againstTheFlow = { regex: `^(\\.\\./)+(${later})/`, message: `That comes after ${name}.` };
  return {
    files: [`src/lib/${name}/**`],
    rules: noImports(NO_SCRIPTS, NO_NODE, NO_SITE, againstTheFlow, ...(ALSO_BANNED[name] ?? [])),
  };
}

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
      ...noImports(NO_SCRIPTS, NO_NODE, NO_SITE),
    },
  },
  LAYERS.map(layer),
  { files: ["src/host/**"], rules: noImports(NO_SCRIPTS, NO_SITE) },
  { files: ["src/data/**"], rules: noImports(NO_SCRIPTS) },
  { files: ["src/components/**"], rules: noImports(NO_SCRIPTS, NO_NODE) },
);
