import { signal } from "@preact/signals";
import { type CallOptions, Problem, stream } from "../api/client";
import { Format } from "../gen/api/common_pb";
import type { Assumption } from "../gen/api/effects_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import type { SweepResponse, SweepResult, SweepVerdict } from "../gen/api/sweep_pb";
import { type Entry, toScenario } from "../scenario/entries";
import { Query } from "../state/query";

export type Failures = "nodes" | "pairs" | "partitions" | "resources" | "stops" | "starts";

/** A sweep as far as it has come. */
export interface Sweep {
  total: number;
  resources: string[];
  results: SweepResult[];
  assumptions: Assumption[];
  verdict?: SweepVerdict;
}

const NOTHING: Sweep = { total: 0, resources: [], results: [], assumptions: [] };

function merged(sweep: Sweep, parts: SweepResponse[]): Sweep {
  return {
    total: Math.max(sweep.total, ...parts.map((part) => part.total)),
    resources: sweep.resources.concat(parts.flatMap((part) => part.resources)),
    results: sweep.results.concat(parts.flatMap((part) => part.results)),
    assumptions: sweep.assumptions.concat(parts.flatMap((part) => part.assumptions)),
    verdict: parts.find((part) => part.verdict)?.verdict ?? sweep.verdict,
  };
}

export class SweepState {
  readonly failures = signal<Failures>("nodes");
  /** A node attribute, such as "site". The nodes of each of its values also fail together. */
  readonly byAttribute = signal("");
  /**
   * What happens before each failure. It is a copy of the scenario, because opening a cell changes
   * the scenario and must not start the sweep again.
   */
  readonly after = signal<readonly Entry[]>([]);

  readonly result = new Query<Sweep>(async (signal, report) => {
    const failures = this.failures.value;
    const request = {
      format: Format.JSONL,
      scenario: toScenario(this.after.value),
      byAttribute: this.byAttribute.value,
      depth: failures === "pairs" ? 2 : 1,
      only: [failures === "pairs" ? "nodes" : failures],
    };
    let sweep = NOTHING;
    report(sweep);
    for await (const parts of stream(Scheduler.method.sweep, request, this.options(signal))) {
      report((sweep = merged(sweep, parts)));
    }
    if (!sweep.verdict) throw new Problem("The connection ended before the sweep did.");
    return sweep;
  });

  constructor(private readonly options: (signal: AbortSignal) => CallOptions) {}
}
