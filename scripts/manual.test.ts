import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { root } from "./project.mjs";

const topics = readdirSync(join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const read = (page: string) => readFileSync(join(root, page), "utf8");
const firstGroups = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, group = ""]) => group);

function anchorsOf(page: string): string[] {
  return firstGroups(read(page), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function leadsSomewhere(link: string, from: string): boolean {
  const [file, anchor] = link.split("#");
  const page = file ? join(dirname(from), file) : from;
  return existsSync(join(root, page)) && (!anchor || anchorsOf(page).includes(anchor));
}

test.each(["README.md", ...topics])("%s links to pages, and names files, that exist", (page) => {
  const text = read(page);
  const links = firstGroups(text, /\]\((?!https?:)([^)]+)\)/g);
  expect(links.filter((link) => !leadsSomewhere(link, page))).toEqual([]);
  const paths = firstGroups(text, /`((?:app|bench|components|db|scripts|server|tests)\/[a-z./-]+)`/g);
  expect(paths.filter((path) => ![path, `tests/${path}`].some((one) => existsSync(join(root, one))))).toEqual(
    [],
  );
});

test("the README leads to every page", () => {
  expect(topics.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});
