import type { HistoryEntry } from "../gen/api/history_pb";
import { openCluster } from "../state/app";
import type { Selection } from "../state/workspace";
import type { Timeline } from "./state";

/** Opens an input as a cluster, with the reasons for `about` or else for a decision. */
export function openMoment(timeline: Timeline, entry?: HistoryEntry, about?: Selection): void {
  if (!entry) return;
  // Fencing and fence devices come first, and services last.
  const id = entry.decisions.at(-1)?.resource;
  openCluster(
    timeline.clusterAt(entry.input),
    about ?? (id ? { kind: "resource", id } : undefined),
  );
}
