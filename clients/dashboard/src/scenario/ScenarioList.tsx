import { Plus, Redo2, SquareTerminal, Trash2, Undo2, Unlink, X } from "lucide-preact";
import type { JSX } from "preact";
import { language } from "../state/settings";
import { useWorkspace } from "../state/workspace";
import { Button, IconButton, Link } from "../ui/Button";
import { Section } from "../ui/layout";
import { type Entry, canJoin, groupIntoSteps, labelOf, without } from "./entries";
import type { VerbName } from "./verbs";

function Item({ entry, index }: { entry: Entry; index: number }): JSX.Element {
  const { scenario } = useWorkspace();
  const earlier = groupIntoSteps(scenario.value.slice(0, index));
  const previous = earlier.at(-1);
  const joinable = previous && canJoin(previous, entry);
  const together = joinable && entry.together;
  const toggle = (): void =>
    scenario.set(scenario.value.with(index, { ...entry, together: !together }));
  return (
    <li>
      {previous && (
        <Link
          class="link joint"
          disabled={!joinable}
          title={together ? "Let the cluster settle in between" : "Make it happen at the same time"}
          onClick={toggle}
        >
          {together ? "at the same time" : "then"}
        </Link>
      )}
      <div class="entry" data-step={together ? undefined : earlier.length + 1}>
        <span>
          {labelOf(entry)} {entry.verb !== "heal" && <b>{entry.value}</b>}
        </span>
        <IconButton
          icon={X}
          label={`Remove “${labelOf(entry)} ${entry.value}”`}
          onClick={() => scenario.set(without(scenario.value, index))}
        />
      </div>
    </li>
  );
}

export function ScenarioList(): JSX.Element {
  const { scenario, draft } = useWorkspace();
  const ask = (verb?: VerbName): void => void (draft.value = { verb, values: {} });
  const entries = scenario.value;
  const tools = (
    <>
      <IconButton icon={Undo2} label="Undo" disabled={!scenario.canUndo} onClick={scenario.undo} />
      <IconButton icon={Redo2} label="Redo" disabled={!scenario.canRedo} onClick={scenario.redo} />
      <IconButton
        icon={Trash2}
        label="Clear the scenario"
        disabled={entries.length === 0}
        onClick={() => scenario.set([])}
      />
    </>
  );
  return (
    <Section title="Scenario" tools={tools}>
      {entries.length === 0 && (
        <p class="hint">Click a node or a resource to fail it, move it or change it.</p>
      )}
      <ol class="entries">
        {entries.map((entry, i) => (
          <Item key={i} entry={entry} index={i} />
        ))}
      </ol>
      <Button icon={Plus} onClick={() => ask()}>
        Add an event or edit
      </Button>
      <div class="buttons even">
        <Button icon={SquareTerminal} onClick={() => ask(language.value)}>
          pcs or crm
        </Button>
        <Button icon={Unlink} onClick={() => ask("partition")}>
          Split
        </Button>
      </div>
    </Section>
  );
}
