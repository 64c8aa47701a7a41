import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { resourceIds } from "../cluster/resources";
import { LANGUAGES } from "../state/settings";
import { type Workspace, useWorkspace } from "../state/workspace";
import { Button } from "../ui/Button";
import { Segmented, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import {
  type Draft,
  type Part,
  type PartName,
  type PartValues,
  VERBS,
  VERB_NAMES,
  type VerbName,
  compose,
} from "./verbs";

function suggestions(workspace: Workspace, part: PartName): string[] {
  const plan = workspace.plan.value.value ?? workspace.baseline.answer.value;
  const nodes = plan?.after?.nodes.map((node) => node.name) ?? [];
  const resources = (): string[] => resourceIds(plan?.after);
  if (part === "node") return nodes;
  if (part === "resource") return resources();
  if (part === "element") return [...(plan?.constraints.map(({ id }) => id) ?? []), ...resources()];
  return part === "target" ? ["cluster", ...nodes, ...resources()] : [];
}

interface FieldProps {
  part: Part;
  value?: string;
  onChange: (value: string) => void;
}

/** Its value is the names with commas between. Guests go with their hosts. */
function NodesField({ part, value = "", onChange }: FieldProps): JSX.Element {
  const { plan, baseline } = useWorkspace();
  const nodes = (plan.value.value ?? baseline.answer.value)?.after?.nodes ?? [];
  const names = nodes.filter(({ online, launcher }) => online && !launcher).map(({ name }) => name);
  const chosen = new Set(value.split(","));
  const toggle = (name: string): void =>
    onChange(names.filter((other) => chosen.has(other) !== (other === name)).join(","));
  return (
    <fieldset class="choices">
      <legend>{part.label}</legend>
      {names.map((name) => (
        <label key={name} class="checkbox">
          <input type="checkbox" checked={chosen.has(name)} onChange={() => toggle(name)} />
          {name}
        </label>
      ))}
    </fieldset>
  );
}

function Field({ part, value, onChange }: FieldProps): JSX.Element {
  const [workspace, listId] = [useWorkspace(), useId()];
  if (part.name === "nodes") return <NodesField {...{ part, value, onChange }} />;
  const common = {
    value: value ?? "",
    required: !part.empty,
    placeholder: part.hint ?? (part.empty && "Optional"),
    spellcheck: false,
    autocomplete: "off",
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  const control = (): JSX.Element => {
    if (part.name === "text") return <textarea rows={8} {...common} />;
    if (!part.choices) return <input type="text" list={listId} {...common} />;
    return (
      <Select
        label={part.label}
        options={part.choices.map((one) => [one, one] as const)}
        value={value ?? ""}
        onChange={onChange}
      />
    );
  };
  return (
    <>
      <label class="field">
        {part.label}
        {control()}
      </label>
      <datalist id={listId}>
        {suggestions(workspace, part.name).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

const VERB_OPTIONS = VERB_NAMES.map((name) => [name, VERBS[name].label] as const);

/** Asks for whatever an event or an edit needs, and adds it to the scenario. */
export function EntryDialog({
  draft,
  onClose,
}: {
  draft: Draft;
  onClose: () => void;
}): JSX.Element {
  const workspace = useWorkspace();
  const [verb, setVerb] = useState(draft.verb ?? "nodeFail");
  const [typed, setTyped] = useState<PartValues>(draft.typed ?? {});
  const value = compose(verb, { ...draft.values, ...typed });
  const submit = (event: Event): void => {
    event.preventDefault();
    if (value === undefined) return;
    workspace.add({ verb, value });
    onClose();
  };
  const choose = (next: VerbName): void => {
    setVerb(next);
    setTyped({ node: typed.node, resource: typed.resource, text: typed.text });
  };
  const subject = draft.values.resource ?? draft.values.node;
  const title = [VERBS[verb].label, subject].filter(Boolean).join(": ");
  return (
    <Dialog title={draft.verb ? title : "Add to the scenario"} onClose={onClose}>
      <form onSubmit={submit}>
        {!draft.verb && (
          <label class="field">
            Event or edit
            <Select label="Event or edit" options={VERB_OPTIONS} value={verb} onChange={choose} />
          </label>
        )}
        {draft.verb && (verb === "pcs" || verb === "crm") && (
          <Segmented label="Tool" options={LANGUAGES} value={verb} onChange={choose} />
        )}
        {VERBS[verb].parts
          .filter((part) => !(part.name in draft.values))
          .map((part) => (
            <Field
              key={`${verb} ${part.name}`}
              part={part}
              value={typed[part.name]}
              onChange={(text) => setTyped({ ...typed, [part.name]: text })}
            />
          ))}
        <footer>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={value === undefined}>
            Add
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
