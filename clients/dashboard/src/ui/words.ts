/** As in "1 node" and "3 nodes". */
export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** As in "2 min 30 s". */
export function duration(ms: number): string {
  const parts: [number, string][] = [
    [Math.floor(ms / 3_600_000), "h"],
    [Math.floor(ms / 60_000) % 60, "min"],
    [(ms % 60_000) / 1000, "s"],
  ];
  return (
    parts.flatMap(([amount, unit]) => (amount ? `${amount}\u00a0${unit}` : [])).join("\u00a0") ||
    "0 s"
  );
}

export const INFINITY = 1_000_000;

export function score(value: number): string {
  const size = Math.abs(value) >= INFINITY ? "INFINITY" : String(Math.abs(value));
  return value < 0 ? `−${size}` : size;
}

/** As in "a, b and 4 more". */
export function list(names: readonly string[], most = 3): string {
  if (names.length <= most) return names.join(", ");
  return `${names.slice(0, most - 1).join(", ")} and ${names.length - most + 1} more`;
}

/** Whether any of the texts holds the search, in any case. */
export function matches(texts: readonly string[], search: string): boolean {
  const wanted = search.trim().toLowerCase();
  return texts.some((text) => text.toLowerCase().includes(wanted));
}
