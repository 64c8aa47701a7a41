import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { resourceIds } from "../cluster/resources";
import { type Workspace, useWorkspace } from "../state/workspace";
import { Button } from "../ui/Button";
import { Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import {
  type Part,
  type PartName,
  type PartValues,
  VERBS,
  VERB_NAMES,
  type VerbName,
  compose,
} from "./verbs";

function suggestions(workspace: Workspace, part: PartName): string[] {
  const state = (workspace.plan.value.value ?? workspace.baseline.answer.value)?.after;
  const nodes = state?.nodes.map((node) => node.name) ?? [];
  if (part === "node") return nodes;
  if (part === "resource") return resourceIds(state);
  return part === "target" ? ["cluster", ...nodes, ...resourceIds(state)] : [];
}

interface FieldProps {
  part: Part;
  value?: string;
  onChange: (value: string) => void;
}

function Field({ part, value, onChange }: FieldProps): JSX.Element {
  const [workspace, listId] = [useWorkspace(), useId()];
  const common = {
    value: value ?? "",
    required: !part.empty,
    placeholder: part.hint ?? (part.empty && "Optional"),
    spellcheck: false,
    autocomplete: "off",
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  const control = (): JSX.Element => {
    if (part.name === "text") return <textarea rows={5} {...common} />;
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

export interface Draft {
  /** Left out, the user chooses. */
  verb?: VerbName;
  values: PartValues;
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
  const [typed, setTyped] = useState<PartValues>({});
  const value = compose(verb, { ...draft.values, ...typed });
  const submit = (event: Event): void => {
    event.preventDefault();
    if (value === undefined) return;
    workspace.add({ verb, value });
    onClose();
  };
  const choose = (next: VerbName): void => {
    setVerb(next);
    setTyped({ node: typed.node, resource: typed.resource });
  };
  const subject = draft.values.resource ?? draft.values.node ?? "";
  return (
    <Dialog
      title={draft.verb ? `${VERBS[verb].label}: ${subject}` : "Add to the scenario"}
      onClose={onClose}
    >
      <form onSubmit={submit}>
        {!draft.verb && (
          <label class="field">
            Event or edit
            <Select label="Event or edit" options={VERB_OPTIONS} value={verb} onChange={choose} />
          </label>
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
