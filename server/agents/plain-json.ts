/** The SDKs write their requests with JSON.stringify, which refuses a bigint. Its digits go as text. */
export function plainJson(value: object) {
  return JSON.parse(JSON.stringify(value, (_, item) => (typeof item === "bigint" ? String(item) : item)));
}
