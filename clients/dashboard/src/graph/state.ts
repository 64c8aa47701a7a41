import { computed, signal } from "@preact/signals";
import { resourceIds } from "../cluster/resources";
import type { PlanResponse } from "../gen/api/plan_pb";
import { Query } from "../state/query";
import { layOutInWorker } from "./layout-client";
import { type Box, type Filter, type Picture, layoutRequest, paint } from "./picture";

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

  /** The action whose card was opened. With `visit`, the camera moves to it. */
  readonly chosen = signal<{ box: Box; visit: boolean } | undefined>(undefined);

  /** The same, while it is in the picture. */
  readonly selected = computed(() => {
    const chosen = this.chosen.value;
    return chosen && this.picture.answer.value?.boxes.includes(chosen.box) ? chosen : undefined;
  });

  constructor(askPlan: (abort: AbortSignal) => Promise<PlanResponse>) {
    this.plan = new Query(askPlan);
  }

  /** The chosen round, or the last of a plan that has fewer. */
  roundOf(plan: PlanResponse): number {
    return Math.max(0, Math.min(this.round.value, plan.rounds.length - 1));
  }

  /** The chosen resource, or none in a plan that lacks it. */
  resourceOf(plan: PlanResponse): string {
    const id = this.resource.value;
    return id && resourceIds(plan.before, plan.after).includes(id) ? id : "";
  }

  async draw(plan: PlanResponse, abort: AbortSignal): Promise<Picture> {
    const round = this.roundOf(plan);
    const filter: Filter = {
      resource: this.resourceOf(plan),
      showPseudo: this.showPseudo.value,
      showProbes: this.showProbes.value,
    };
    return paint(plan, round, await layOutInWorker(layoutRequest(plan, round, filter), abort));
  }
}
