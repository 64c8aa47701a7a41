import type { JSX } from "preact";
import type { Problem } from "../api/client";
import { ClusterView } from "../cluster/ClusterView";
import { ExportButton } from "../export/ExportDialog";
import { FixDialog } from "../fix/FixDialog";
import { GraphView } from "../graph/GraphView";
import { Inspector } from "../inspector/Inspector";
import { ReviewView } from "../review/ReviewView";
import { EntryDialog } from "../scenario/EntryDialog";
import { Sidebar } from "../scenario/Sidebar";
import { SettingsButton } from "../settings/SettingsDialog";
import { openCib } from "../state/app";
import { type View, useWorkspace } from "../state/workspace";
import { SweepView } from "../sweep/SweepView";
import { Button } from "../ui/Button";
import { FileButton } from "../ui/controls";
import { Busy } from "../ui/layout";
import { Listing } from "../xml/Listing";
import { XmlView } from "../xml/XmlView";
import { ProblemNote } from "./Await";
import { Tabs } from "./Tabs";
import { OpenFile, TopBar } from "./TopBar";
import { PlanVerdict } from "./Verdict";

const VIEWS: Record<View, () => JSX.Element | null> = {
  cluster: ClusterView,
  graph: GraphView,
  resilience: SweepView,
  review: ReviewView,
  xml: XmlView,
};

function Refused({ problem }: { problem: Problem }): JSX.Element {
  const { baseline, current } = useWorkspace();
  const source = current.source.value;
  const row = source.rowOf(problem.place);
  return (
    <main class="main">
      <ProblemNote problem={problem}>
        <Button onClick={baseline.retry}>Try again</Button>
        <SettingsButton look="plain">About the cluster</SettingsButton>
        <FileButton look="primary" onFiles={([file]) => openCib(file)}>
          Choose another file
        </FileButton>
      </ProblemNote>
      {row !== undefined && <Listing source={source} marked={row} />}
    </main>
  );
}

function Panes(): JSX.Element {
  const { view, selection, plan, draft, fixing } = useWorkspace();
  const Shown = VIEWS[view.value];
  const aboutScenario = view.value === "cluster" || view.value === "graph";
  // The details are about the scenario. They stay beside the XML, to which their ids lead.
  const details = (aboutScenario || view.value === "xml") && selection.value;
  const failed = view.value === "xml" && plan.value.problem;
  return (
    <div class="panes">
      {aboutScenario && <Sidebar />}
      {(aboutScenario || details || failed) && <PlanVerdict />}
      <main class={aboutScenario && plan.value.busy ? "main outdated" : "main"}>
        <Shown />
      </main>
      {details && <Inspector selection={details} />}
      {draft.value && <EntryDialog draft={draft.value} onClose={() => (draft.value = undefined)} />}
      {fixing.value !== undefined && <FixDialog key={fixing.value} resource={fixing.value} />}
    </div>
  );
}

export function WorkspaceScreen(): JSX.Element {
  const { baseline, current } = useWorkspace();
  const { value: ready, problem } = baseline.answer;
  return (
    <>
      <TopBar tabs={ready && <Tabs />}>
        {ready && (
          <SettingsButton look="quiet">
            <span class="release">{ready.pacemakerRelease.replace(/ \(.*/, "")}</span>
          </SettingsButton>
        )}
        <OpenFile name={current.file.name} noun="the CIB" />
        {ready && <ExportButton />}
      </TopBar>
      {problem ? <Refused problem={problem} /> : ready ? <Panes /> : <Busy>Reading the CIB…</Busy>}
    </>
  );
}
