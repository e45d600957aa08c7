/** A name for a new item of this kind: the kind itself, or with a number if that is taken. */
export function freeName(kind: string, taken: string[], separator = "-"): string {
  let name = kind;
  for (let number = 2; taken.includes(name); number++) name = `${kind}${separator}${number}`;
  return name;
}
