import { GitCompareArrows } from "lucide-preact";
import type { JSX } from "preact";
import { languageOf } from "../scenario/verbs";
import { PasteButton } from "../shell/PasteButton";
import { openProposal } from "../state/app";
import { pastedFile } from "../state/cib-file";
import { language } from "../state/settings";
import { useWorkspace } from "../state/workspace";
import { FileButton, Select } from "../ui/controls";

export function Invitation(): JSX.Element {
  const { proposal, baseline } = useWorkspace();
  const versions = baseline.answer.value?.knownVersions.toReversed() ?? [];
  const proposeCommands = (value: string): void =>
    void (proposal.value = { commands: { verb: languageOf(value) ?? language.value, value } });
  return (
    <div class="dropzone">
      <GitCompareArrows />
      <h2>What would pushing a change do?</h2>
      <p>Drop the proposed configuration here. It is laid over this cluster’s status.</p>
      <div class="buttons">
        <FileButton look="primary" onFiles={([file]) => openProposal(file)}>
          Choose a proposal
        </FileButton>
        <PasteButton onText={(text) => openProposal(pastedFile(text))}>
          Paste a configuration
        </PasteButton>
        <PasteButton onText={proposeCommands}>Paste commands</PasteButton>
        <Select
          label="Upgrade Pacemaker to"
          options={[["", "Upgrade to…"], ...versions.map((one) => [one, one] as const)]}
          value=""
          onChange={(upgradeTo) => (proposal.value = { upgradeTo })}
        />
      </div>
    </div>
  );
}
