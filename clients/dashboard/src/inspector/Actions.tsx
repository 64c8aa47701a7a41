import { Zap } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { EntryDialog } from "../scenario/EntryDialog";
import { type PartValues, VERBS, type VerbName, compose } from "../scenario/verbs";
import { useWorkspace } from "../state/workspace";
import { Button } from "../ui/Button";
import { Section } from "../ui/layout";

interface Props {
  verbs: VerbName[];
  /** Names the node or resource that they act on. */
  values: PartValues;
  /** The verbs that ask for their optional parts too. */
  asking?: VerbName[];
}

/** Buttons that add to the scenario: at once, or after asking for what is missing. */
export function Actions({ verbs, values, asking = [] }: Props): JSX.Element {
  const workspace = useWorkspace();
  const [drafted, setDrafted] = useState<VerbName>();
  return (
    <Section title="What if">
      <div class="buttons">
        {verbs.map((verb, i) => {
          const value = asking.includes(verb) ? undefined : compose(verb, values);
          const act = (): void =>
            value === undefined ? setDrafted(verb) : workspace.add({ verb, value });
          // Keyed by place, so that the focus stays when "Standby" becomes "End standby".
          return (
            <Button
              key={i}
              icon={verb === "nodeFail" || verb === "resourceFail" ? Zap : undefined}
              look={i === 0 ? "primary" : "plain"}
              onClick={act}
            >
              {VERBS[verb].label + (value === undefined ? "…" : "")}
            </Button>
          );
        })}
      </div>
      {drafted && (
        <EntryDialog draft={{ verb: drafted, values }} onClose={() => setDrafted(undefined)} />
      )}
    </Section>
  );
}
