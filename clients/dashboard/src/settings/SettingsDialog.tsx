import { FileCode, Settings2, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { textOf } from "../state/cib-file";
import type { Settings, TextFile } from "../state/settings";
import { useWorkspace } from "../state/workspace";
import { Button, IconButton, Link } from "../ui/Button";
import { FileButton, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

const TEXT_FIELDS = [
  ["effectiveTime", "Time", "The CIB’s own, or else now"],
  ["timeZone", "The DC’s time zone", "UTC"],
  ["nodes", "Nodes, if the configuration names none", "node1,node2"],
] as const;

interface FilesProps {
  label: string;
  files: TextFile[];
  multiple?: boolean;
  onChange: (files: TextFile[]) => void;
}

function FilesField({ label, files, multiple, onChange }: FilesProps): JSX.Element {
  const take = async (chosen: File[]): Promise<void> => {
    const read = chosen.map(async (file) => ({ name: file.name, text: await textOf(file) }));
    const others = files.filter(({ name }) => multiple && !chosen.some((one) => one.name === name));
    onChange([...others, ...(await Promise.all(read))]);
  };
  return (
    <div class="field" role="group" aria-label={label}>
      {label}
      <div class="buttons">
        {files.map((file) => (
          <span key={file.name} class="file">
            <FileCode />
            <span class="name">{file.name}</span>
            <IconButton
              icon={X}
              label={`Remove ${file.name}`}
              onClick={() => onChange(files.filter((other) => other !== file))}
            />
          </span>
        ))}
        <FileButton multiple={multiple} onFiles={(chosen) => void take(chosen)}>
          {multiple ? "Add files" : "Choose a file"}
        </FileButton>
      </div>
    </div>
  );
}

function SettingsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { settings, baseline } = useWorkspace();
  const [draft, setDraft] = useState(settings.value);
  const change = (part: Partial<Settings>): void => setDraft((old) => ({ ...old, ...part }));
  const known = baseline.answer.value?.knownVersions ?? [settings.value.pacemakerVersion];
  const versions = known.filter(Boolean).map((version) => [version, version] as const);
  const submit = (event: Event): void => {
    event.preventDefault();
    onClose();
    settings.value = draft;
  };
  return (
    <Dialog title="About the cluster" onClose={onClose}>
      <form onSubmit={submit}>
        <label class="field">
          Pacemaker release
          <Select
            label="Pacemaker release"
            options={[["", "The CIB’s own"], ...versions.toReversed()]}
            value={draft.pacemakerVersion}
            onChange={(pacemakerVersion) => change({ pacemakerVersion })}
          />
        </label>
        {TEXT_FIELDS.map(([name, label, hint]) => (
          <label key={name} class="field">
            {label}
            <input
              type="text"
              placeholder={hint}
              spellcheck={false}
              value={draft[name]}
              onChange={(event) => change({ [name]: event.currentTarget.value.trim() })}
            />
          </label>
        ))}
        <FilesField
          label="corosync.conf"
          files={draft.corosync ? [draft.corosync] : []}
          onChange={([corosync]) => change({ corosync })}
        />
        <FilesField
          label="Your own models of agents"
          files={draft.agents}
          multiple
          onChange={(agents) => change({ agents })}
        />
        <footer>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary">
            Apply
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

interface Props {
  look: "link" | "plain" | "quiet";
  children: ComponentChildren;
}

export function SettingsButton({ look, children }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  const onClick = (): void => setOpen(true);
  return (
    <>
      {look === "link" ? (
        <Link onClick={onClick}>{children}</Link>
      ) : (
        <Button icon={Settings2} look={look} title="About the cluster" onClick={onClick}>
          {children}
        </Button>
      )}
      {open && <SettingsDialog onClose={() => setOpen(false)} />}
    </>
  );
}
