import { Minus, Pencil, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { EffectTable } from "../cluster/EffectTable";
import {
  ChangeKind,
  type ConfigurationChange,
  type DiffResponse,
  type LaterHarm,
} from "../gen/api/diff_pb";
import { Assumptions, Warnings } from "../scenario/notes";
import { type Place, useWorkspace } from "../state/workspace";
import { Badge, type Look } from "../ui/Badge";
import { Section, usePage } from "../ui/layout";
import { FindingTable, inCurrent } from "./Findings";
import { ProposalLink } from "./ProposalLink";

const CHANGES: Record<ChangeKind, Look> = {
  [ChangeKind.UNSPECIFIED]: { label: "Changed", tone: "neutral" },
  [ChangeKind.ADDED]: { label: "Added", tone: "good", icon: Plus },
  [ChangeKind.REMOVED]: { label: "Removed", tone: "bad", icon: Minus },
  [ChangeKind.MODIFIED]: { label: "Modified", tone: "info", icon: Pencil },
};

const WORSE: Look = { label: "Worse", tone: "bad" };
const BETTER: Look = { label: "Better", tone: "good" };

function inProposal({ xmlId, line }: Place): JSX.Element {
  return <ProposalLink xmlId={xmlId} line={line} />;
}

function ChangeLink({ change }: { change: ConfigurationChange }): JSX.Element {
  const ofCommands = useWorkspace().proposal.value?.commands;
  return change.kind === ChangeKind.REMOVED && !ofCommands ? inCurrent(change) : inProposal(change);
}

/** The proposal is judged over the cluster's status, which it may well lack itself. */
function FindingChanges({ diff }: { diff: DiffResponse }): JSX.Element {
  const lists = [
    ["Dropped by the upgrade", diff.upgrade?.dropped ?? [], inCurrent],
    ["Treated differently", diff.upgrade?.changed ?? [], inCurrent],
    ["New findings", diff.newFindings, inProposal],
    ["Findings that it mends", diff.mendedFindings, inCurrent],
  ] as const;
  return (
    <>
      {lists.map(
        ([title, findings, linkTo]) =>
          findings.length > 0 && (
            <Section key={title} title={title} count={findings.length}>
              <FindingTable findings={findings} linkTo={linkTo} />
            </Section>
          ),
      )}
    </>
  );
}

function Changes({ changes }: { changes: ConfigurationChange[] }): JSX.Element {
  const page = usePage(changes, 12);
  return (
    <div class="card">
      <table class="stacking">
        <tbody>
          {page.shown.map((change, i) => (
            <tr key={i}>
              <td class="narrow">
                <Badge {...CHANGES[change.kind]} />
              </td>
              <td>
                {change.description}
                {change.values.map(({ name, oldValue, newValue }) => (
                  <div key={name} class="muted">
                    {name}:{" "}
                    {[oldValue, newValue].filter((value) => value !== undefined).join(" → ")}
                  </div>
                ))}
              </td>
              <td class="end">
                <ChangeLink change={change} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {page.more}
    </div>
  );
}

function Causes({ diff, changes }: { diff: DiffResponse; changes: number[] }): JSX.Element {
  return (
    <>
      {changes
        .flatMap((index) => diff.changes[index] ?? [])
        .map((change, i) => (
          <div key={i}>
            <ChangeLink change={change} />
          </div>
        ))}
    </>
  );
}

interface HarmProps {
  diff: DiffResponse;
  harm: DiffResponse | LaterHarm;
  /** Follows each title, as in ", once maintenance ends". */
  when?: string;
}

function Harm({ diff, harm, when = "" }: HarmProps): JSX.Element {
  const causes = new Map(harm.effects.map(({ effect, changes }) => [effect, changes]));
  const effects = harm.effects.flatMap(({ effect }) => effect ?? []);
  return (
    <>
      {effects.length > 0 && (
        <Section title={`What the proposal causes${when}`} count={effects.length}>
          <EffectTable
            effects={effects}
            causeOf={(effect) => <Causes diff={diff} changes={causes.get(effect) ?? []} />}
          />
        </Section>
      )}
      {harm.nodeLosses.length > 0 && (
        <Section title={`When a node fails${when}`} count={harm.nodeLosses.length}>
          <div class="card">
            <table class="stacking">
              <tbody>
                {harm.nodeLosses.map(({ node, worse, nowLost, nowSafe, description, changes }) => (
                  <tr key={node}>
                    <td class="narrow">
                      <Badge
                        {...(worse
                          ? WORSE
                          : nowLost.length > 0 || (diff.upgrade && nowSafe.length === 0)
                            ? CHANGES[ChangeKind.UNSPECIFIED]
                            : BETTER)}
                      />
                    </td>
                    <td>{description}</td>
                    <td class="end">
                      <Causes diff={diff} changes={changes} />
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        </Section>
      )}
    </>
  );
}

export function Diff({ diff }: { diff: DiffResponse }): JSX.Element {
  const proposalsOwn = new Set(diff.proposalDiagnostics.map((index) => diff.diagnostics[index]));
  return (
    <>
      <Harm diff={diff} harm={diff} />
      {diff.later.map((harm) => (
        <Harm key={harm.occasion} diff={diff} harm={harm} when={`, ${harm.occasion}`} />
      ))}
      <FindingChanges diff={diff} />
      {diff.changes.length > 0 && (
        <Section title="Changes to the configuration" count={diff.changes.length}>
          <Changes changes={diff.changes} />
        </Section>
      )}
      {diff.pending.length > 0 && (
        <Section title="Already pending without it" count={diff.pending.length}>
          <EffectTable effects={diff.pending} />
        </Section>
      )}
      <Warnings
        title="Warnings"
        diagnostics={diff.diagnostics}
        linkTo={(one) => (proposalsOwn.has(one) ? inProposal(one) : inCurrent(one))}
      />
      <Assumptions assumptions={diff.assumptions} />
    </>
  );
}
