// The files that an answer can be taken away as.

import { toJsonString } from "@bufbuild/protobuf";
import { Problem, call, callForFile } from "../api/client";
import { Format } from "../gen/api/common_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import { TransitionGraphSchema } from "../gen/api/transition_pb";
import { toSvgFile } from "../graph/Drawing";
import { toScenario } from "../scenario/entries";
import { language } from "../state/settings";
import type { Workspace } from "../state/workspace";
import { questionOf } from "./question";
import { suiteFor } from "./suite";

export interface Download {
  label: string;
  /** What follows the CIB's name in the file's. */
  suffix: string;
  /** It is about the round that is chosen, which its name then has. */
  ofRound?: boolean;
  make: (workspace: Workspace, abort: AbortSignal) => Promise<BlobPart>;
  /** Why it should not be acted on, if there is a reason. */
  objection?: (workspace: Workspace, abort: AbortSignal) => Promise<string | undefined>;
}

function required<T>(value: T | undefined): T {
  if (value === undefined) throw new Problem("The plan has no such round.");
  return value;
}

/** Pacemaker's own forms come from Schedule, given what the round was given. */
async function graphAs(format: Format, workspace: Workspace, signal: AbortSignal): Promise<Blob> {
  const plan = await workspace.askPlan({ showRoundCibs: true }, signal);
  const cib = required(plan.rounds[workspace.graph.roundOf(plan)]?.inputCib);
  // Unlike the analyses, Schedule does not go by the CIB's release unless it is told to.
  const pacemakerVersion = workspace.settings.value.pacemakerVersion || "auto";
  return callForFile(Scheduler.method.schedule, { cib, format, pacemakerVersion }, { signal });
}

async function graphAsJson(workspace: Workspace, abort: AbortSignal): Promise<string> {
  const plan = await workspace.askPlan({ showGraphs: true }, abort);
  const graph = required(plan.rounds[workspace.graph.roundOf(plan)]?.graph);
  return toJsonString(TransitionGraphSchema, graph, { prettySpaces: 2 });
}

async function graphAsSvg(workspace: Workspace, abort: AbortSignal): Promise<string> {
  const plan = await workspace.askPlan({ showGraphs: true }, abort);
  return toSvgFile(await workspace.graph.draw(plan, abort));
}

function graph(label: string, make: Download["make"]): Download {
  return { label, suffix: `graph.${label.toLowerCase()}`, ofRound: true, make };
}

export const GRAPHS = [
  graph("XML", (...given) => graphAs(Format.XML, ...given)),
  graph("JSON", graphAsJson),
  graph("DOT", (...given) => graphAs(Format.DOT, ...given)),
  graph("SVG", graphAsSvg),
];

export const RESULTING_CIB: Download = {
  label: "Resulting CIB",
  suffix: "result.xml",
  make: async (workspace, abort) =>
    (await workspace.askPlan({ showResultingCib: true }, abort)).resultingCib ?? "",
};

export const SUITE: Download = {
  label: "Check for CI",
  suffix: "check.yaml",
  make: (workspace, abort) => {
    const asked = questionOf(workspace);
    const scenario = asked.command === "diff" ? asked.scenario : workspace.scenario.value;
    return suiteFor({ ...asked, scenario }, workspace, abort);
  },
};

export const RUNBOOK: Download = {
  label: "Rolling runbook",
  suffix: "runbook.md",
  make: (workspace, abort) => {
    const scenario = toScenario(workspace.scenario.value);
    const request = { scenario, rolling: true, commands: language.value, format: Format.MARKDOWN };
    return callForFile(Scheduler.method.plan, request, workspace.options(abort));
  },
  objection: async (workspace, abort) => {
    const request = { scenario: toScenario(workspace.scenario.value), rolling: true };
    const plan = await call(Scheduler.method.plan, request, workspace.options(abort));
    return plan.runbook?.keepsServicesUp ? undefined : plan.summary;
  },
};

export function nameOf({ suffix, ofRound }: Download, { current, plan, graph }: Workspace): string {
  const stem = current.file.name.replace(/(\.(xml|txt|gz|bz2|xz))+$/i, "");
  const round = ofRound && plan.value.value && `round-${graph.roundOf(plan.value.value) + 1}`;
  return [stem, round, suffix].filter(Boolean).join("-");
}
