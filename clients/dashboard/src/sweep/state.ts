import { computed, signal } from "@preact/signals";
import { type CallOptions, Problem, stream } from "../api/client";
import { type Diagnostic, Format } from "../gen/api/common_pb";
import type { Assumption } from "../gen/api/effects_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import type { SweepResponse, SweepResult, SweepVerdict } from "../gen/api/sweep_pb";
import { type Entry, toScenario } from "../scenario/entries";
import { Query } from "../state/query";

export type Failures = "nodes" | "pairs" | "resources" | "stops" | "starts";

/** The kinds of failure to ask for. A node can be lost or cut off, and either can be fatal. */
export function kindsOf(failures: Failures): string[] {
  if (failures === "nodes") return ["nodes", "partitions"];
  return [failures === "pairs" ? "nodes" : failures];
}

type Entries = readonly Entry[];

/** A sweep as far as it has come. */
export interface Sweep {
  total: number;
  resources: string[];
  results: SweepResult[];
  assumptions: Assumption[];
  diagnostics: Diagnostic[];
  verdict?: SweepVerdict;
}

const NOTHING: Sweep = { total: 0, resources: [], results: [], assumptions: [], diagnostics: [] };

function merged(sweep: Sweep, parts: SweepResponse[]): Sweep {
  return {
    total: Math.max(sweep.total, ...parts.map((part) => part.total)),
    resources: sweep.resources.concat(parts.flatMap((part) => part.resources)),
    results: sweep.results.concat(parts.flatMap((part) => part.results)),
    assumptions: sweep.assumptions.concat(parts.flatMap((part) => part.assumptions)),
    diagnostics: sweep.diagnostics.concat(parts.flatMap((part) => part.diagnostics)),
    verdict: parts.find((part) => part.verdict)?.verdict ?? sweep.verdict,
  };
}

export class SweepState {
  readonly failures = signal<Failures>("nodes");
  /** A node attribute, such as "site". The nodes of each of its values also fail together. */
  readonly byAttribute = signal("");
  /** Another start, which holds for as long as the scenario is this very one. */
  private readonly exception = signal<{ scenario: Entries; after: Entries } | undefined>(undefined);
  /** What happens before each failure: as a rule, the scenario. */
  readonly after = computed(() => {
    const exception = this.exception.value;
    return exception?.scenario === this.scenario.value ? exception.after : this.scenario.value;
  });

  readonly result = new Query<Sweep>(async (signal, report) => {
    const failures = this.failures.value;
    const request = {
      format: Format.JSONL,
      scenario: toScenario(this.after.value),
      byAttribute: this.byAttribute.value,
      depth: failures === "pairs" ? 2 : 1,
      only: kindsOf(failures),
    };
    let sweep = NOTHING;
    report(sweep);
    for await (const parts of stream(Scheduler.method.sweep, request, this.options(signal))) {
      report((sweep = merged(sweep, parts)));
    }
    if (!sweep.verdict) throw new Problem("The connection ended before the sweep did.");
    return sweep;
  });

  constructor(
    private readonly scenario: { readonly value: Entries },
    private readonly options: (signal: AbortSignal) => CallOptions,
  ) {}

  /** Until the scenario next changes. */
  startAfter(after: Entries): void {
    this.exception.value = { scenario: this.scenario.value, after };
  }
}
