import { FileCode, X } from "lucide-preact";
import type { JSX } from "preact";
import { Ending } from "../gen/api/effects_pb";
import { ProblemNote } from "../shell/Await";
import { Verdict, isHarm } from "../shell/Verdict";
import { openProposal } from "../state/app";
import { type Proposal, useWorkspace } from "../state/workspace";
import { Button, IconButton } from "../ui/Button";
import { Command } from "../ui/Command";
import { FileButton } from "../ui/controls";
import { Diff } from "./Diff";
import { Findings } from "./Findings";
import { Invitation } from "./Invitation";
import { ProposalLink } from "./ProposalLink";

function DiffVerdict(): JSX.Element {
  const query = useWorkspace().diff;
  const { value: diff, problem, busy } = query.answer;
  if (problem) {
    return (
      <ProblemNote problem={problem}>
        <ProposalLink {...problem.place} />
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
  const doubt =
    diff.disruptive ||
    diff.upgrade?.matters ||
    diff.neverStarted.length + diff.newFindings.length > 0;
  return (
    <Verdict tone={harm ? "bad" : doubt ? "warn" : "good"} detail={diff.endingReason}>
      {diff.summary}
    </Verdict>
  );
}

function nameOf({ cib, commands, upgradeTo }: Proposal): string {
  if (cib) return cib.file.name;
  return commands ? `${commands.verb} commands` : `Pacemaker ${upgradeTo}`;
}

export function ReviewView(): JSX.Element {
  const { proposal, diff } = useWorkspace();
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
            <span class="name">{nameOf(proposed)}</span>
            <IconButton
              icon={X}
              label="Close the proposal"
              onClick={() => (proposal.value = undefined)}
            />
          </span>
          <FileButton onFiles={([file]) => openProposal(file)}>Choose another</FileButton>
        </div>
      )}
      <div class="page">
        {!proposed && <Invitation />}
        {proposed?.commands && (
          <Command name={proposed.commands.verb} text={proposed.commands.value} />
        )}
        {value && !busy && <Diff diff={value} />}
        <Findings />
      </div>
    </>
  );
}
