// Cuts a transition graph down to the actions that are shown, keeping the order among them.

export type Arrow = readonly [from: number, to: number];

type Successors = Map<number, number[]>;

function successorsOf(arrows: readonly Arrow[]): Successors {
  const successors: Successors = new Map();
  for (const [from, to] of arrows) {
    const list = successors.get(from);
    if (list) list.push(to);
    else successors.set(from, [to]);
  }
  return successors;
}

/** The shown actions that wait for any of `from`, directly or through hidden actions alone. */
function nextShown(from: number[], successors: Successors, shown: Set<number>): number[] {
  const seen = new Set(from.flatMap((id) => successors.get(id) ?? []));
  for (const id of seen) {
    if (!shown.has(id)) successors.get(id)?.forEach((next) => seen.add(next));
  }
  return [...seen].filter((id) => shown.has(id));
}

/** The `shown` actions that come just before or after any of `own`, once the rest are folded. */
export function neighbours(arrows: readonly Arrow[], own: number[], shown: Set<number>): number[] {
  const backwards = arrows.map(([from, to]): Arrow => [to, from]);
  return [arrows, backwards].flatMap((way) => nextShown(own, successorsOf(way), shown));
}

/** Leaves out the actions that are on a cycle or wait for one. */
function topologicalOrder(successors: Successors): number[] {
  const waits = new Map<number, number>();
  for (const list of successors.values()) {
    for (const id of list) waits.set(id, (waits.get(id) ?? 0) + 1);
  }
  const order = [...successors.keys()].filter((id) => !waits.has(id));
  for (const id of order) {
    for (const next of successors.get(id) ?? []) {
      waits.set(next, (waits.get(next) ?? 0) - 1);
      if (waits.get(next) === 0) order.push(next);
    }
  }
  return order;
}

/** Drops each arrow that a longer path implies. Pacemaker's graphs are thick with them. */
function dropImplied(successors: Successors): void {
  const bits = new Map([...successors.keys()].map((id, i) => [id, 1n << BigInt(i)]));
  const reach = new Map<number, bigint>();
  const union = (ids: number[], sets: Map<number, bigint>): bigint =>
    ids.reduce((all, id) => all | (sets.get(id) ?? 0n), 0n);
  for (const id of topologicalOrder(successors).reverse()) {
    const next = successors.get(id) ?? [];
    const further = union(next, reach);
    reach.set(id, further | union(next, bits));
    successors.set(
      id,
      next.filter((to) => (further & (bits.get(to) ?? 0n)) === 0n),
    );
  }
}

/** The fewest arrows that order the `shown` actions as the whole graph does. */
export function foldArrows(arrows: readonly Arrow[], shown: readonly number[]): Arrow[] {
  const all = successorsOf(arrows);
  const kept = new Set(shown);
  const folded: Successors = new Map(
    shown.map((id) => [id, nextShown([id], all, kept).filter((to) => to !== id)]),
  );
  dropImplied(folded);
  return [...folded].flatMap(([from, next]) => next.map((to): Arrow => [from, to]));
}
