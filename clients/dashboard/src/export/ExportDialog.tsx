import { Download as DownloadIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem, token } from "../api/client";
import { RoundSelect } from "../graph/GraphView";
import { Await, ProblemNote } from "../shell/Await";
import { DownloadButton } from "../shell/DownloadButton";
import { LanguageChoice } from "../shell/LanguageChoice";
import { language } from "../state/settings";
import { useQuery } from "../state/use-query";
import { useWorkspace } from "../state/workspace";
import { Button, Link } from "../ui/Button";
import { Command } from "../ui/Command";
import { Dialog } from "../ui/Dialog";
import { Section } from "../ui/layout";
import { save } from "../ui/save";
import { type Question, curlCommand, forebeatCommand } from "./commands";
import { type Download, GRAPHS, RESULTING_CIB, RUNBOOK, SUITE, nameOf } from "./downloads";
import { filesOf, questionOf } from "./question";

function Downloads({ of, disabled }: { of: Download[]; disabled?: boolean }): JSX.Element {
  const workspace = useWorkspace();
  const [problem, setProblem] = useState<Problem>();
  const make = async (download: Download, abort: AbortSignal): Promise<BlobPart> => {
    const [content, objection] = await Promise.all([
      download.make(workspace, abort),
      download.objection?.(workspace, abort),
    ]);
    if (objection) setProblem(new Problem(objection));
    return content;
  };
  return (
    <>
      <div class="buttons">
        {of.map((download) => (
          <DownloadButton
            key={download.label}
            name={nameOf(download, workspace)}
            make={(abort) => make(download, abort)}
            onProblem={setProblem}
            disabled={disabled}
          >
            {download.label}
          </DownloadButton>
        ))}
      </div>
      {problem && <ProblemNote problem={problem} />}
    </>
  );
}

/** The scenario's edits, as commands for the real cluster. */
function Edits(): JSX.Element {
  const workspace = useWorkspace();
  const query = useQuery(async (signal) => {
    const { commands } = await workspace.askPlan({ commands: language.value }, signal);
    return commands.flatMap((step) => step.commands).join("\n");
  });
  return (
    <Await query={query} doing="Writing the commands…">
      {(text) => text && <Command name={language.value} text={text} />}
    </Await>
  );
}

function OfScenario(): JSX.Element {
  const workspace = useWorkspace();
  const plan = workspace.plan.value.value;
  return (
    <>
      <Section
        title="Transition graph"
        tools={plan && plan.rounds.length > 1 && <RoundSelect plan={plan} />}
      >
        <Downloads of={GRAPHS} disabled={!plan?.rounds.length} />
      </Section>
      <Section title="Outcome of the scenario">
        <Downloads of={[RESULTING_CIB, SUITE]} disabled={!plan} />
        <p class="muted">
          The graph’s XML and the resulting CIB are exact, so they hold the passwords. The check and
          the commands hold any that the scenario sets.
        </p>
      </Section>
      <Section title="For the real cluster" tools={<LanguageChoice />}>
        {plan && workspace.scenario.value.length > 0 && <Edits />}
        <Downloads of={[RUNBOOK]} disabled={!plan} />
      </Section>
    </>
  );
}

function Commands({ question }: { question: Question }): JSX.Element {
  const files = filesOf(question, useWorkspace());
  return (
    <Section title="The same question from a shell">
      <Command name="forebeat" text={forebeatCommand(question)} />
      <Command name="curl" text={curlCommand(question, document.baseURI, !!token.value.text)} />
      <p class="muted links">
        They read
        {files.map(([name, content]) => (
          <Link key={name} title="Save it under this name" onClick={() => save(name, content)}>
            {name}
          </Link>
        ))}
      </p>
    </Section>
  );
}

function ExportDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const workspace = useWorkspace();
  const question = questionOf(workspace);
  return (
    <Dialog title="Export" wide onClose={onClose}>
      {question.command !== "diff" && <OfScenario />}
      {question.command === "diff" && !workspace.proposal.value?.upgradeTo && (
        <Section title="Outcome of the proposal">
          <Downloads of={[SUITE]} />
        </Section>
      )}
      <Commands question={question} />
    </Dialog>
  );
}

export function ExportButton(): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={DownloadIcon} onClick={() => setOpen(true)}>
        Export
      </Button>
      {open && <ExportDialog onClose={() => setOpen(false)} />}
    </>
  );
}
