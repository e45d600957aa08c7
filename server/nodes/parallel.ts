import { defineNode } from "./define";

export const parallel = defineNode({
  type: "parallel",
  title: "Parallel",
  summary: "Runs its branches at once, then goes on at done with the keys of all of them.",
  icon: "git-fork",
  category: "flow",
  keywords: ["fork", "merge", "join", "concurrent"],
  caption: "Branches run at once",
  fields: {},
  outputs: { branches: { kind: "branches", required: true }, done: { kind: "done" } },
  run: () => ({}),
});
