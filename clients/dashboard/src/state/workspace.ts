// Everything that belongs to one open CIB.

import { type Signal, batch, computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type CallOptions, call } from "../api/client";
import type { PlanRequest, PlanResponse } from "../gen/api/plan_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import { GraphState } from "../graph/state";
import { type Entry, toScenario } from "../scenario/entries";
import type { Draft } from "../scenario/verbs";
import { SweepState } from "../sweep/state";
import type { CibFile } from "./cib-file";
import { CibDocument } from "./document";
import { History } from "./history";
import { type Ongoing, Query } from "./query";
import { NO_SETTINGS, type Settings } from "./settings";

export type View = "cluster" | "graph" | "resilience" | "review" | "xml";

export interface Selection {
  kind: "node" | "resource";
  id: string;
  /** The node of the instance that was clicked, if one was. */
  node?: string;
}

/** A place in a CIB's text. */
export interface Place {
  xmlId?: string;
  line?: number;
  inProposal?: boolean;
}

/** What the review is about: a whole configuration, pcs or crm commands, or another release. */
export type Proposal =
  | { cib: CibDocument; commands?: never; upgradeTo?: never }
  | { cib?: never; commands: Entry; upgradeTo?: never }
  | { cib?: never; commands?: never; upgradeTo: string };

type PlanExtras = Partial<
  Pick<PlanRequest, "showGraphs" | "showRoundCibs" | "showResultingCib" | "commands">
>;

export class Workspace {
  readonly kind = "workspace";
  readonly view = signal<View>("cluster");
  readonly selection = signal<Selection | undefined>(undefined);
  readonly place = signal<Place>({});
  /** They outlast a visit to another view. */
  readonly searches = {
    cluster: signal(""),
    graph: signal(""),
    resilience: signal(""),
    xml: signal(""),
  };
  readonly scenario = new History<readonly Entry[]>([]);
  /** The entry that a dialog is asking about. */
  readonly draft = signal<Draft | undefined>(undefined);
  /** The resource for which a fix is shown. Empty stands for all that is down. */
  readonly fixing = signal<string | undefined>(undefined);
  readonly proposal = signal<Proposal | undefined>(undefined);
  readonly settings: Signal<Settings>;
  readonly current: CibDocument;
  readonly graph = new GraphState((signal) => this.askPlan({ showGraphs: true }, signal));
  readonly sweep = new SweepState(this.scenario, (signal) => this.options(signal));

  /** What the cluster does if left alone. */
  readonly baseline = new Query((signal) => call(Scheduler.method.plan, {}, this.options(signal)));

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
    if (!this.proposal.value) return undefined;
    const { commands, upgradeTo } = this.proposal.value;
    const request = { upgradeTo, scenario: commands && toScenario([commands]) };
    return call(Scheduler.method.diff, request, this.optionsWithProposal(signal));
  });

  constructor(file: CibFile, settings = NO_SETTINGS) {
    this.settings = signal(settings);
    this.current = new CibDocument(file, this.settings);
  }

  /** What makes a call one about this cluster. */
  options(signal?: AbortSignal): CallOptions {
    return { given: this.current.given, signal };
  }

  optionsWithProposal(signal?: AbortSignal): CallOptions {
    const proposedBytes = this.proposal.value?.cib?.file.base64;
    return { given: { ...this.current.given, ...(proposedBytes && { proposedBytes }) }, signal };
  }

  askPlan(extras: PlanExtras, signal?: AbortSignal): Promise<PlanResponse> {
    const request = { scenario: toScenario(this.scenario.value), ...extras };
    return call(Scheduler.method.plan, request, this.options(signal));
  }

  readonly retryPlan = (): void =>
    (this.scenario.value.length > 0 ? this.whatIf : this.baseline).retry();

  add(...entries: Entry[]): void {
    this.scenario.set([...this.scenario.value, ...entries]);
  }

  select(kind: Selection["kind"], id: string, node?: string): void {
    this.selection.value = { kind, id, node };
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

  /** The questions that may keep the server or a worker busy. */
  get queries(): Ongoing[] {
    const { baseline, whatIf, diff, sweep, graph } = this;
    return [baseline, whatIf, diff, sweep.result, graph.plan, graph.picture];
  }
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error("No CIB is open.");
  return workspace;
}
