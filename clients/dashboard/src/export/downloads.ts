// The files that a scenario's answer can be taken away as.

import { toJsonString } from "@bufbuild/protobuf";
import { Problem, callForFile } from "../api/client";
import { Format } from "../gen/api/common_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import { TransitionGraphSchema } from "../gen/api/transition_pb";
import { toSvgFile } from "../graph/Drawing";
import type { Workspace } from "../state/workspace";
import { suiteFor } from "./suite";

export interface Download {
  label: string;
  /** What follows the CIB's name in the file's. */
  suffix: string;
  make: (workspace: Workspace, abort: AbortSignal) => Promise<BlobPart>;
}

function required<T>(value: T | undefined): T {
  if (value === undefined) throw new Problem("The plan has no such round.");
  return value;
}

/** Pacemaker's own forms come from Schedule, given what the round was given. */
async function graphAs(format: Format, workspace: Workspace, abort: AbortSignal): Promise<Blob> {
  const plan = await workspace.askPlan({ showRoundCibs: true }, abort);
  const cib = required(plan.rounds[workspace.graph.roundOf(plan)]?.inputCib);
  return callForFile(Scheduler.method.schedule, { cib, format });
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

export const GRAPHS: Download[] = [
  { label: "XML", suffix: "graph.xml", make: (...given) => graphAs(Format.XML, ...given) },
  { label: "JSON", suffix: "graph.json", make: graphAsJson },
  { label: "DOT", suffix: "graph.dot", make: (...given) => graphAs(Format.DOT, ...given) },
  { label: "SVG", suffix: "graph.svg", make: graphAsSvg },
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
  make: async (workspace, abort) =>
    suiteFor(
      workspace.current.file.name,
      workspace.scenario.value,
      await workspace.askPlan({}, abort),
    ),
};

export async function save(
  { suffix, make }: Download,
  workspace: Workspace,
  abort: AbortSignal,
): Promise<void> {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([await make(workspace, abort)], { type: "application/octet-stream" }),
  );
  link.download = `${workspace.current.file.name.replace(/(\.(xml|gz|bz2|xz))+$/i, "")}-${suffix}`;
  link.click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
