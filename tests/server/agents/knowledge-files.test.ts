import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createDeflate } from "node:zlib";
import { expect, test } from "vitest";
import { useBackend } from "@/tests/support/backend";
import { createBase, fixturePath } from "@/tests/support/knowledge";

const backend = useBackend();
const newBase = async () => createBase((await backend.createCabinet()).api);

const notes = [
  "# Refunds",
  "Customers who returned a damaged kettle are refunded within fourteen days.",
  "# Гарантия",
  "Сломанные чайники мы бесплатно ремонтируем в течение двух лет. Сохраните чек и принесите прибор в мастерскую.",
].join("\r\n\r\n");

const inWindows1251 = (text: string) =>
  Buffer.from([...text].map((letter) => letter.charCodeAt(0) - (letter >= "А" ? 0x350 : 0)));

test.each<[string, string, Buffer?]>([
  ["windows line ends.md", "markdown", Buffer.from(notes)],
  ["stray bytes.txt", "text", Buffer.from(notes.replace("kettle", "\x1b[1mket\0tle\x1b[0m"))],
  ["byte-order mark.txt", "text", Buffer.from(`\ufeff${notes}`)],
  ["utf-16.txt", "text", Buffer.from(`\ufeff${notes}`, "utf16le")],
  ["utf-16 big-endian.txt", "text", Buffer.from(`\ufeff${notes}`, "utf16le").swap16()],
  ["старый блокнот.txt", "text", inWindows1251(notes)],
  ["handbook.html", "html"],
  ["handbook.docx", "docx"],
  ["handbook.pdf", "pdf"],
])("%s is found by questions in other word forms", async (name, format, bytes) => {
  const base = await newBase();
  expect((await base.upload(name, bytes)).body).toMatchObject({ name, format });

  const [english] = (await base.search("When will you refund me for returning my kettles?")).items;
  expect(english.heading).toMatch(/^(Shop handbook › )?Refunds$/);
  expect(english.text).toMatch(
    /^Customers who returned a damaged kettle are refunded within fourteen days\./,
  );

  const [russian] = (await base.search("Где ремонтируют сломанный чайник?")).items;
  expect(russian.heading).toMatch(/^(Справочник магазина › )?Гарантия$/);
  expect(russian.text).toMatch(/^Сломанные чайники мы бесплатно ремонтируем в течение двух лет\./);
  expect(russian.page).toBe(format === "pdf" ? 2 : null);
});

test("a table keeps its rows, and a page's scripts are left out", async () => {
  const base = await newBase();
  await base.upload("handbook.docx");
  expect((await base.search("islands")).items[0].text).toMatch(/^Zone \| Price\n+Islands \| 12 euros$/m);

  await base.upload("page.htm", Buffer.from("<script>tracker()</script><p>Fish &amp; chips</p>"));
  expect((await base.search("tracker chips")).items).toMatchObject([{ text: "Fish & chips" }]);
});

test("a spreadsheet's last rows still have their columns' names", async () => {
  const base = await newBase();
  const rows = `item;price;in stock\r\n${"Mug;9;40\r\n".repeat(500)}Kettle;30;2\r\n`;
  await base.upload("prices.csv", Buffer.from(`\ufeff${rows}`));
  expect((await base.search("kettle")).items).toMatchObject([{ heading: "item;price;in stock" }]);
});

test("a file of exactly 20 MB is taken", async () => {
  const base = await newBase();
  const page =
    `<p>Kettles ship daily.</p><img src="data:image/png;base64,`.padEnd(20 * 2 ** 20 - 2, "A") + '">';
  expect((await base.upload("illustrated.html", Buffer.from(page))).status).toBe(200);
  expect((await base.search("kettles")).items).toHaveLength(1);
});

const cutShort = (name: string) => readFileSync(fixturePath(name)).subarray(0, 2500);

test.each<[string, string, string, Buffer?]>([
  ["scan.pdf", "file_scanned", "Run text recognition"],
  ["locked.pdf", "file_encrypted", "a copy with no password"],
  ["half.pdf", "file_damaged", "save it again", cutShort("handbook.pdf")],
  ["half.docx", "file_damaged", "save it again", cutShort("handbook.docx")],
  [
    "photo.png",
    "file_unsupported",
    "Save it as one of those",
    Buffer.from("89504e470d0a1a0a0000000d", "hex"),
  ],
  ["blank.txt", "file_empty", "has no text", Buffer.from(" \r\n")],
  ["huge.txt", "too_large", "larger than 20 MB", Buffer.alloc(20 * 2 ** 20 + 1, "a")],
])(
  "%s is refused with what to do, and the file that it would replace stays",
  async (name, code, fix, bytes) => {
    const base = await newBase();
    await base.addText(name, "The older text.");
    const { error } = (await base.upload(name, bytes)).body;
    expect(error).toMatchObject({ code, message: expect.stringContaining(fix) });
    expect((await base.search("older")).items).toHaveLength(1);
  },
);

test("a small PDF that unpacks to a gigabyte is stopped, and the next file is read", async () => {
  const spaces = new Array(1024).fill(Buffer.alloc(2 ** 20, " "));
  const stream = await buffer(Readable.from(spaces).pipe(createDeflate({ level: 1 })));
  const head = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>> endobj
4 0 obj <</Filter/FlateDecode/Length ${stream.length}>> stream\n`;
  const tail = "\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF";

  const base = await newBase();
  const reply = await base.upload("bomb.pdf", Buffer.concat([Buffer.from(head), stream, Buffer.from(tail)]));
  expect(reply.body.error.code).toBe("file_too_complex");
  expect((await base.upload("notes.md", Buffer.from(notes))).status).toBe(200);
}, 180_000);
