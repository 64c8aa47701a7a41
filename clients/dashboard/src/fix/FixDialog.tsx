import { batch } from "@preact/signals";
import { UserRound, Wrench } from "lucide-preact";
import type { JSX } from "preact";
import { call } from "../api/client";
import { EffectTable } from "../cluster/EffectTable";
import type { FixResponse, Problem, Remedy } from "../gen/api/fix_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import { entriesOf, toScenario } from "../scenario/entries";
import { Await } from "../shell/Await";
import { LanguageChoice } from "../shell/LanguageChoice";
import { language } from "../state/settings";
import { useQuery } from "../state/use-query";
import { useWorkspace } from "../state/workspace";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Command } from "../ui/Command";
import { Dialog } from "../ui/Dialog";
import { Section } from "../ui/layout";

/** Without a `resource`, it is for all that is down. */
export function FixButton({ resource = "" }: { resource?: string }): JSX.Element {
  const { fixing } = useWorkspace();
  return (
    <Button icon={Wrench} onClick={() => (fixing.value = resource)}>
      Find a fix
    </Button>
  );
}

function RemedyCard({ remedy, first }: { remedy: Remedy; first: boolean }): JSX.Element {
  const workspace = useWorkspace();
  const entries = remedy.step ? entriesOf(remedy.step) : [];
  const apply = (): void =>
    batch(() => {
      workspace.add(...entries);
      workspace.fixing.value = undefined;
    });
  return (
    <li class="card remedy">
      <header>
        <p>{remedy.summary}</p>
        {remedy.needsPerson && <Badge label="Needs a person" tone="warn" icon={UserRound} />}
        <Button look={first ? "primary" : "plain"} disabled={entries.length === 0} onClick={apply}>
          Apply to the scenario
        </Button>
      </header>
      {remedy.commands.length > 0 && (
        <Command name={language.value} text={remedy.commands.join("\n")} />
      )}
      {remedy.effects.length > 0 && (
        <details>
          <summary>What it changes</summary>
          <EffectTable effects={remedy.effects} />
        </details>
      )}
    </li>
  );
}

function Unmended({ problems, count }: { problems: Problem[]; count: number }): JSX.Element {
  return (
    <Section title="Not mended" count={count}>
      <ul class="notes warnings">
        {problems.map(({ failure, cause, advice }, i) => (
          <li key={i}>
            {failure && <b>If {failure}: </b>}
            {cause} <span class="muted">{advice}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Fixes({ answer }: { answer: FixResponse }): JSX.Element {
  const { fixes, unmended } = answer;
  return (
    <>
      <p class="headline">{answer.summary}</p>
      {answer.cause && <p class="muted">{answer.cause}</p>}
      {fixes.length > 0 && (
        <Section title="Fixes" count={fixes.length} tools={<LanguageChoice />}>
          <ol class="remedies">
            {fixes.map((remedy, i) => (
              <RemedyCard key={i} remedy={remedy} first={i === 0} />
            ))}
          </ol>
        </Section>
      )}
      {unmended.length > 0 && <Unmended problems={unmended} count={answer.unmendedCount} />}
      {answer.incomplete && (
        <p class="muted">The search stopped at its limit, so there may be another fix.</p>
      )}
    </>
  );
}

/** The smallest changes that bring the resource up, once the scenario has settled. */
export function FixDialog({ resource }: { resource: string }): JSX.Element {
  const workspace = useWorkspace();
  const query = useQuery((signal) => {
    const scenario = toScenario(workspace.scenario.value);
    const request = { resource, scenario, commands: language.value };
    return call(Scheduler.method.fix, request, workspace.options(signal));
  });
  return (
    <Dialog
      title={`A fix for ${resource || "what is down"}`}
      wide
      onClose={() => (workspace.fixing.value = undefined)}
    >
      <Await query={query} doing="Trying fixes…">
        {(answer) => <Fixes answer={answer} />}
      </Await>
    </Dialog>
  );
}
