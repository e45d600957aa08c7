export type Format = "json" | "ndjson" | "form" | "multipart" | "text";

const formats: [RegExp, Format][] = [
  [/^\s*application\/(?:x-)?(?:ndjson|jsonl|jsonlines)\s*(?:;|$)/i, "ndjson"],
  [/^\s*[\w.-]+\/(?:[\w.+-]+\+)?json\s*(?:;|$)/i, "json"],
  [/^\s*application\/x-www-form-urlencoded\s*(?:;|$)/i, "form"],
  [/^\s*multipart\/form-data\s*(?:;|$)/i, "multipart"],
];

export function formatOf(contentType: string | undefined): Format {
  return formats.find(([pattern]) => pattern.test(contentType ?? ""))?.[1] ?? "text";
}

export function charsetOf(contentType: string | undefined): string {
  return /;\s*charset\s*=\s*"?([^\s";]+)/i.exec(contentType ?? "")?.[1]?.toLowerCase() ?? "utf-8";
}
