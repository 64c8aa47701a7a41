// Everything that belongs to one open CIB. Closing the CIB drops it all.

import { batch, computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Files, call } from "../api/client";
import type { PlanRequest, PlanResponse } from "../gen/api/plan_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import { GraphState } from "../graph/state";
import { type Entry, toScenario } from "../scenario/entries";
import { SweepState } from "../sweep/state";
import type { CibFile } from "./cib-file";
import { CibDocument } from "./document";
import { History } from "./history";
import { Query } from "./query";

export type View = "cluster" | "graph" | "resilience" | "review" | "xml";

export interface Selection {
  kind: "node" | "resource";
  id: string;
}

/** A place in a CIB's text. */
export interface Place {
  xmlId?: string;
  line?: number;
  inProposal?: boolean;
}

type PlanExtras = Partial<Pick<PlanRequest, "showGraphs" | "showRoundCibs" | "showResultingCib">>;

export class Workspace {
  readonly view = signal<View>("cluster");
  readonly selection = signal<Selection | undefined>(undefined);
  readonly place = signal<Place>({});
  readonly scenario = new History<readonly Entry[]>([]);
  readonly proposal = signal<CibDocument | undefined>(undefined);
  readonly current: CibDocument;
  readonly graph = new GraphState((signal) => this.askPlan({ showGraphs: true }, signal));
  readonly sweep: SweepState;

  /** What the cluster does if left alone. */
  readonly baseline = new Query((signal) =>
    call(Scheduler.method.plan, {}, { files: this.files, signal }),
  );

  private readonly whatIf = new Query((signal) =>
    this.scenario.value.length > 0 ? this.askPlan({}, signal) : undefined,
  );

  /** The scenario's plan. */
  readonly plan = computed(() => {
    const whatIf = this.whatIf.answer;
    const baseline = this.baseline.answer;
    if (this.scenario.value.length === 0) return baseline;
    return whatIf.busy ? { busy: true, value: whatIf.value ?? baseline.value } : whatIf;
  });

  readonly diff = new Query((signal) => {
    const proposed = this.proposal.value?.file.base64;
    if (proposed === undefined) return undefined;
    const files = { ...this.files, proposedBytes: proposed };
    return call(Scheduler.method.diff, {}, { files, signal });
  });

  readonly files: Files;

  constructor(file: CibFile) {
    this.current = new CibDocument(file);
    this.files = { cibBytes: file.base64 };
    this.sweep = new SweepState(this.files);
  }

  askPlan(extras: PlanExtras, signal?: AbortSignal): Promise<PlanResponse> {
    const request = { scenario: toScenario(this.scenario.value), ...extras };
    return call(Scheduler.method.plan, request, { files: this.files, signal });
  }

  readonly retryPlan = (): void =>
    (this.scenario.value.length > 0 ? this.whatIf : this.baseline).retry();

  add(entry: Entry): void {
    this.scenario.set([...this.scenario.value, entry]);
  }

  select(kind: Selection["kind"], id: string): void {
    this.selection.value = { kind, id };
  }

  isSelected(kind: Selection["kind"], id: string): boolean {
    return this.selection.value?.kind === kind && this.selection.value.id === id;
  }

  showInXml(place: Place): void {
    batch(() => {
      this.place.value = { ...place };
      this.view.value = "xml";
    });
  }

  /** Stops the server's work on whatever is still being asked. */
  close(): void {
    for (const query of [this.baseline, this.whatIf, this.diff, this.sweep.result]) query.cancel();
    this.graph.close();
  }
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error("No CIB is open.");
  return workspace;
}
