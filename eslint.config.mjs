import { defineConfig, globalIgnores } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";
import { importDirections } from "./scripts/import-directions.mjs";

export default defineConfig(
  globalIgnores([".next", ".portico", "dist", "next-env.d.ts", "playwright-report", "test-results"]),
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-nested-ternary": "error",
      "no-warning-comments": "error",
      "@typescript-eslint/no-import-type-side-effects": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["{app,components,db,inngest,server}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.{ts,tsx}"],
    plugins: { portico: { rules: { "import-directions": importDirections } } },
    rules: { "portico/import-directions": "error" },
  },
  {
    files: ["{app,components}/**/*.{ts,tsx}"],
    plugins: { "react-hooks": { rules: reactHooks.rules } },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  {
    files: ["{app,components}/**/*.{ts,tsx}"],
    ignores: ["components/canvas/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ group: ["@joint/*"], message: "Only components/canvas knows JointJS." }] },
      ],
    },
  },
  {
    files: ["server/{expressions,graph}/**/*.ts"],
    ignores: ["**/*.test.ts"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ group: ["node:*"], message: "This code runs in the browser too." }] },
      ],
    },
  },
);
