const utf8 = { strict: new TextDecoder("utf-8", { fatal: true }), lenient: new TextDecoder() };

/** Drops a byte-order mark. It throws for an unknown charset and, when strict, for bytes that aren't in it. */
export function decodeText(bytes: Uint8Array, charset: string, mode: "strict" | "lenient"): string {
  if (charset === "utf-8") return utf8[mode].decode(bytes);
  const decoder = new TextDecoder(charset, { fatal: mode === "strict" });
  // Unless it streams, Node reads windows-1252 as Latin-1, and loses the euro sign and curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}
