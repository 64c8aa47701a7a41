import { signal } from "@preact/signals";
import type { PlanResponse } from "../gen/api/plan_pb";
import { Query } from "../state/query";
import { layOutInWorker } from "./layout-client";
import { type Filter, type Picture, layoutRequest, paint } from "./picture";

/** Which round's graph is shown, and how much of it. */
export class GraphState {
  /** A place in the plan's rounds, counted from 0. */
  readonly round = signal(0);
  readonly resource = signal("");
  readonly showPseudo = signal(false);
  readonly showProbes = signal(false);
  /** The scenario's plan with its graphs, which are large, and so are fetched only to be shown. */
  readonly plan: Query<PlanResponse>;

  readonly picture = new Query((abort) => {
    const { value, busy } = this.plan.answer;
    return value && !busy ? this.draw(value, abort) : undefined;
  });

  constructor(askPlan: (abort: AbortSignal) => Promise<PlanResponse>) {
    this.plan = new Query(askPlan);
  }

  /** The chosen round, or the last of a plan that has fewer. */
  roundOf(plan: PlanResponse): number {
    return Math.max(0, Math.min(this.round.value, plan.rounds.length - 1));
  }

  async draw(plan: PlanResponse, abort: AbortSignal): Promise<Picture> {
    const round = this.roundOf(plan);
    const filter: Filter = {
      resource: this.resource.value,
      showPseudo: this.showPseudo.value,
      showProbes: this.showProbes.value,
    };
    return paint(plan, round, await layOutInWorker(layoutRequest(plan, round, filter), abort));
  }

  close(): void {
    this.plan.cancel();
    this.picture.cancel();
  }
}
