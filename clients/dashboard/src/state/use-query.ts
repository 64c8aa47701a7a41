import { useEffect, useState } from "preact/hooks";
import { type Ask, Query } from "./query";

/** A query that ends with its component. It keeps the first `ask`, which follows only signals. */
export function useQuery<T>(ask: Ask<T>): Query<T> {
  const [query] = useState(() => new Query(ask));
  useEffect(() => () => query.cancel(), [query]);
  return query;
}
