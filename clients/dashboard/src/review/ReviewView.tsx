import { FileCode, GitCompareArrows, X } from "lucide-preact";
import type { JSX } from "preact";
import { Ending } from "../gen/api/effects_pb";
import { ProblemNote } from "../shell/Await";
import { XmlLink } from "../shell/links";
import { PasteButton } from "../shell/PasteButton";
import { Verdict, isHarm } from "../shell/Verdict";
import { openProposal } from "../state/app";
import { useWorkspace } from "../state/workspace";
import { Button, IconButton } from "../ui/Button";
import { FileButton } from "../ui/controls";
import { Diff } from "./Diff";
import { Findings } from "./Findings";

function Invitation(): JSX.Element {
  return (
    <div class="dropzone">
      <GitCompareArrows />
      <h2>What would pushing a change do?</h2>
      <p>Drop the proposed configuration here. It is laid over this cluster’s status.</p>
      <div class="buttons">
        <FileButton look="primary" onFile={openProposal}>
          Choose a proposal
        </FileButton>
        <PasteButton onFile={openProposal} />
      </div>
    </div>
  );
}

function DiffVerdict(): JSX.Element {
  const query = useWorkspace().diff;
  const { value: diff, problem, busy } = query.answer;
  if (problem) {
    return (
      <ProblemNote problem={problem}>
        <XmlLink {...problem.place} inProposal />
        <Button onClick={query.retry}>Try again</Button>
      </ProblemNote>
    );
  }
  if (busy || !diff)
    return (
      <Verdict tone="info" busy>
        Comparing…
      </Verdict>
    );
  const harm =
    diff.unsafe ||
    diff.ending !== Ending.QUIET ||
    diff.effects.some(({ effect }) => effect && isHarm(effect));
  return (
    <Verdict tone={harm ? "bad" : diff.disruptive ? "warn" : "good"} detail={diff.endingReason}>
      {diff.summary}
    </Verdict>
  );
}

export function ReviewView(): JSX.Element {
  const { proposal, current, diff } = useWorkspace();
  const proposed = proposal.value;
  const { value, busy } = diff.answer;
  return (
    <>
      {proposed && <DiffVerdict />}
      {proposed && (
        <div class="toolbar">
          <span class="muted">Proposal</span>
          <span class="file">
            <FileCode />
            <span class="name">{proposed.file.name}</span>
            <IconButton
              icon={X}
              label="Close the proposal"
              onClick={() => (proposal.value = undefined)}
            />
          </span>
          <FileButton onFile={openProposal}>Choose another</FileButton>
        </div>
      )}
      <div class="page">
        {!proposed && <Invitation />}
        {value && !busy && <Diff diff={value} />}
        {proposed && <Findings title="Findings in the proposal" cib={proposed} />}
        <Findings title="Findings in the current CIB" cib={current} />
      </div>
    </>
  );
}
