import { FileCode, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { type Problem, tokenWanted } from "../api/client";
import { ClusterView } from "../cluster/ClusterView";
import { ExportButton } from "../export/ExportDialog";
import { GraphView } from "../graph/GraphView";
import { Inspector } from "../inspector/Inspector";
import { ReviewView } from "../review/ReviewView";
import { Sidebar } from "../scenario/Sidebar";
import { closeCib, fileProblem, openCib, workspace } from "../state/app";
import { type View, WorkspaceContext, useWorkspace } from "../state/workspace";
import { SweepView } from "../sweep/SweepView";
import { Button, IconButton } from "../ui/Button";
import { FileButton } from "../ui/controls";
import { Busy } from "../ui/layout";
import { Listing } from "../xml/Listing";
import { XmlView } from "../xml/XmlView";
import { ProblemNote } from "./Await";
import { dragging } from "./input";
import { Start } from "./Start";
import { Tabs } from "./Tabs";
import { ThemeButton } from "./ThemeButton";
import { TokenDialog } from "./TokenDialog";
import { PlanVerdict } from "./Verdict";

const VIEWS: Record<View, () => JSX.Element | null> = {
  cluster: ClusterView,
  graph: GraphView,
  resilience: SweepView,
  review: ReviewView,
  xml: XmlView,
};

function TopBar({ children }: { children?: ComponentChildren }): JSX.Element {
  const problem = fileProblem.value;
  return (
    <>
      <header class="topbar">
        <span class="brand">
          <img src="icon.svg" alt="" />
          Forebeat
        </span>
        {children ?? <span class="spacer" />}
        <ThemeButton />
      </header>
      {problem && (
        <ProblemNote problem={problem}>
          <Button onClick={() => (fileProblem.value = undefined)}>Dismiss</Button>
        </ProblemNote>
      )}
    </>
  );
}

function FileName(): JSX.Element {
  const { name } = useWorkspace().current.file;
  return (
    <span class="file">
      <FileCode />
      <span class="name" title={name}>
        {name}
      </span>
      <IconButton icon={X} label="Close the CIB" onClick={closeCib} />
    </span>
  );
}

function Refused({ problem }: { problem: Problem }): JSX.Element {
  const { baseline, current } = useWorkspace();
  const source = current.source.value;
  const row = source.rowOf(problem.place);
  return (
    <main class="main">
      <ProblemNote problem={problem}>
        <Button onClick={baseline.retry}>Try again</Button>
        <FileButton look="primary" onFile={openCib}>
          Choose another file
        </FileButton>
      </ProblemNote>
      {row !== undefined && <Listing source={source} marked={row} />}
    </main>
  );
}

function Panes(): JSX.Element {
  const { view, selection, plan } = useWorkspace();
  const Shown = VIEWS[view.value];
  const aboutScenario = view.value === "cluster" || view.value === "graph";
  // The details are about the scenario. They stay beside the XML, to which their ids lead.
  const detailed = aboutScenario || view.value === "xml";
  return (
    <div class="panes">
      {aboutScenario && <Sidebar />}
      <main class={aboutScenario && plan.value.busy ? "main outdated" : "main"}>
        {aboutScenario && <PlanVerdict />}
        <Shown />
      </main>
      {detailed && selection.value && <Inspector selection={selection.value} />}
    </div>
  );
}

function OpenCib(): JSX.Element {
  const { value: ready, problem } = useWorkspace().baseline.answer;
  return (
    <>
      <TopBar>
        {ready && <Tabs />}
        <span class="spacer" />
        <FileName />
        {ready && <ExportButton />}
      </TopBar>
      {problem ? <Refused problem={problem} /> : ready ? <Panes /> : <Busy>Reading the CIB…</Busy>}
    </>
  );
}

export function App(): JSX.Element {
  const open = workspace.value;
  return (
    <>
      {open ? (
        <WorkspaceContext.Provider key={open} value={open}>
          <OpenCib />
        </WorkspaceContext.Provider>
      ) : (
        <>
          <TopBar />
          <Start />
        </>
      )}
      {tokenWanted.value && <TokenDialog />}
      {dragging.value && (
        <div class="drop-hint">
          {open?.view.value === "review"
            ? "Drop the proposed configuration"
            : "Drop the CIB to open it"}
        </div>
      )}
    </>
  );
}
