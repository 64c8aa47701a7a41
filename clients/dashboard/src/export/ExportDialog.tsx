import { Check, Copy, Download as DownloadIcon, LoaderCircle } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Problem, token } from "../api/client";
import { RoundSelect } from "../graph/GraphView";
import { ProblemNote } from "../shell/Await";
import { type Workspace, useWorkspace } from "../state/workspace";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Section } from "../ui/layout";
import { type Question, curlCommand, forebeatCommand } from "./commands";
import { type Download, GRAPHS, RESULTING_CIB, SUITE, save } from "./downloads";

/** The question that the view in front of the user answers. */
function questionOf({ view, current, proposal, scenario, sweep }: Workspace): Question {
  const file = current.file.name;
  if (view.value === "resilience") {
    const failures = sweep.failures.value;
    const options: Question["options"] =
      failures === "pairs"
        ? [
            ["only", "nodes"],
            ["depth", "2"],
          ]
        : [["only", failures]];
    return { command: "sweep", file, scenario: sweep.after.value, options };
  }
  if (view.value !== "review") return { command: "plan", file, scenario: scenario.value };
  return {
    command: proposal.value ? "diff" : "validate",
    file,
    proposal: proposal.value?.file.name,
    scenario: [],
  };
}

function Command({ name, text }: { name: string; text: string }): JSX.Element {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = (): void => {
    if (code.current) getSelection()?.selectAllChildren(code.current);
    // Unlike navigator.clipboard, this also works on a page served over plain HTTP.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    setCopied(document.execCommand("copy"));
  };
  return (
    <div class="command" role="group" aria-label={`${name} command`}>
      <code ref={code}>{text}</code>
      <IconButton
        icon={copied ? Check : Copy}
        label={copied ? "Copied" : `Copy the ${name} command`}
        onClick={copy}
      />
    </div>
  );
}

function Downloads(): JSX.Element {
  const workspace = useWorkspace();
  const [making, setMaking] = useState<Download>();
  const [problem, setProblem] = useState<Problem>();
  const [closing] = useState(() => new AbortController());
  useEffect(() => () => closing.abort(), [closing]);
  const plan = workspace.plan.value.value;
  const start = (download: Download): void => {
    setMaking(download);
    setProblem(undefined);
    save(download, workspace, closing.signal)
      .catch((thrown: unknown) => setProblem(Problem.from(thrown)))
      .finally(() => setMaking(undefined));
  };
  const button = (download: Download, possible: unknown = plan): JSX.Element => (
    <Button
      key={download.label}
      icon={making === download ? LoaderCircle : DownloadIcon}
      aria-busy={making === download}
      disabled={!possible}
      onClick={() => start(download)}
    >
      {download.label}
    </Button>
  );
  return (
    <>
      <Section
        title="Transition graph"
        tools={plan && plan.rounds.length > 1 && <RoundSelect plan={plan} />}
      >
        <div class="buttons">
          {GRAPHS.map((download) => button(download, plan?.rounds.length ?? 0))}
        </div>
      </Section>
      <Section title="Outcome of the scenario">
        <div class="buttons">{[RESULTING_CIB, SUITE].map((download) => button(download))}</div>
        <p class="muted">
          The graph’s XML and the resulting CIB are exact, so they hold the passwords. The check and
          the commands hold any that the scenario sets.
        </p>
      </Section>
      {problem && <ProblemNote problem={problem} />}
    </>
  );
}

function ExportDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const question = questionOf(useWorkspace());
  return (
    <Dialog title="Export" wide onClose={onClose}>
      <Downloads />
      <Section title="The same question from a shell">
        <Command name="forebeat" text={forebeatCommand(question)} />
        <Command name="curl" text={curlCommand(question, document.baseURI, token.value !== "")} />
      </Section>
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
