import { compile } from "html-to-text";

const headings = [1, 2, 3, 4, 5, 6].map((level) => ({
  selector: `h${level}`,
  format: "markedHeading",
  options: { level },
}));

const skipped = ["head", "title", "script", "style", "noscript", "template", "nav", "svg", "img", "hr"];

/** The visible text, with headings marked as in Markdown, and a line for each row of a table. */
export const textOfHtml = compile({
  wordwrap: false,
  limits: { maxInputLength: Infinity },
  formatters: {
    markedHeading(element, walk, builder, { level }) {
      builder.openBlock({ leadingLineBreaks: 2 });
      walk(element.children, builder);
      builder.closeBlock({
        trailingLineBreaks: 2,
        blockTransform: (text) => `${"#".repeat(level)} ${text.replaceAll("\n", " ")}`,
      });
    },
    row(element, walk, builder) {
      builder.openBlock({ leadingLineBreaks: 1 });
      const cells = element.children.filter(({ type }) => type === "tag");
      for (const [index, cell] of cells.entries()) {
        if (index > 0) builder.addInline(" | ");
        walk([cell], builder);
      }
      // A row of one cell is a page's layout, and keeps its own lines and headings.
      builder.closeBlock({
        trailingLineBreaks: 1,
        blockTransform: (text) => (cells.length > 1 ? text.replaceAll(/\s+/g, " ") : text),
      });
    },
  },
  selectors: [
    ...headings,
    ...skipped.map((selector) => ({ selector, format: "skip" })),
    ...["dt", "dd", "summary", "figcaption"].map((selector) => ({ selector, format: "block" })),
    { selector: "tr", format: "row" },
    { selector: "ul", options: { itemPrefix: "- " } },
    { selector: "a", options: { hideLinkHrefIfSameAsText: true, linkBrackets: ["(", ")"] } },
  ],
});
