import { dirname, relative, resolve } from "node:path";
import { root } from "./project.mjs";

const USE_CASES = "use cases";

/** From the bottom up. Code imports from its own layer and from those below it. */
const layers = [
  { name: "expressions", paths: /^server\/expressions\// },
  { name: "graph", paths: /^server\/graph\// },
  {
    name: "foundations",
    paths: /^db\/|^server\/(foundations\/|http\/|root$)/,
  },
  { name: "nodes and receivers", paths: /^server\/(nodes\/|receivers\/|shapes\/|contracts$)/ },
  { name: "runtime", paths: /^server\/runtime\// },
  { name: USE_CASES, paths: undefined },
  { name: "api", paths: /^inngest\/|^server\/(api\/|hooks\/|embedded\/|admin\/|process\/|wiring\/|main$)/ },
  { name: "app", paths: /^app\// },
];

/** Runs in the browser too. */
const pure = /^server\/(expressions|graph)\//;
const product = /^(app|components|db|inngest|server)\//;

/** @param {string} path */
function layerOf(path) {
  const rank = layers.findIndex(({ paths }) => paths?.test(path));
  return rank === -1 ? layers.findIndex(({ name }) => name === USE_CASES) : rank;
}

/**
 * Why one file may not import another, if it may not. Paths are from the project's folder, with no extension.
 * @param {string} from
 * @param {string} to
 * @param {boolean} typesOnly
 * @returns {string | undefined}
 */
function importFault(from, to, typesOnly) {
  if (/^(tests|bench|scripts)\//.test(to)) return "The product doesn't import its tests or tools.";
  if (!product.test(to)) return undefined;

  if (to.startsWith("components/")) {
    return /^(app|components)\//.test(from) ? undefined : "Only pages and components import components.";
  }
  if (from.startsWith("components/")) {
    const isAllowed = pure.test(to) || (typesOnly && !to.startsWith("app/"));
    return isAllowed ? undefined : "Components import only types, server/graph and server/expressions.";
  }

  const [lower, higher] = [layerOf(from), layerOf(to)];
  // A column is typed by the code that owns its values.
  if (higher <= lower || (typesOnly && from.startsWith("db/schema/"))) return undefined;
  return `Imports point down: ${layers[lower]?.name} can't import ${layers[higher]?.name}.`;
}

/** @param {string} file */
function projectPath(file) {
  return relative(root, file).replace(/\.tsx?$/, "");
}

/**
 * @param {string} file
 * @param {string} specifier
 */
function targetOf(file, specifier) {
  if (specifier.startsWith("@/")) return specifier.slice(2);
  return specifier.startsWith(".") ? projectPath(resolve(dirname(file), specifier)) : undefined;
}

/** @type {import("eslint").Rule.RuleModule} */
export const importDirections = {
  meta: { type: "problem", schema: [] },
  create(context) {
    /** @param {import("eslint").Rule.Node & { source?: object | null, importKind?: string, exportKind?: string }} node */
    function check(node) {
      const specifier = node.source && "value" in node.source ? String(node.source.value) : "";
      const target = targetOf(context.filename, specifier);
      const typesOnly = node.importKind === "type" || node.exportKind === "type";
      const message = target && importFault(projectPath(context.filename), target, typesOnly);
      if (message) context.report({ node, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
