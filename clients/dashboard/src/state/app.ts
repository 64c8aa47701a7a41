// Opens the files that the user brings.

import { signal } from "@preact/signals";
import { Problem } from "../api/client";
import { readCibFile, textOf } from "./cib-file";
import { CibDocument } from "./document";
import { type Screen, openWorkspace, screen, show } from "./navigation";
import type { Settings } from "./settings";
import { Workspace } from "./workspace";

/** Why the last file was not opened. Its `refused` screen shows where it is at fault. */
export const fileProblem = signal<{ problem: Problem; refused?: Workspace } | undefined>(undefined);

/** Whether a file is being read. */
export const opening = signal(false);

let lastRead = 0;

/** Uses what is read, unless another file is chosen meanwhile. */
function read<T>(work: Promise<T>, use: (result: T) => void): void {
  const mine = ++lastRead;
  fileProblem.value = undefined;
  opening.value = true;
  void work
    .then((result) => mine === lastRead && use(result))
    .catch((thrown: unknown) => (fileProblem.value = { problem: Problem.from(thrown) }))
    .finally(() => mine === lastRead && (opening.value = false));
}

export function showScreen(next: Screen | undefined): void {
  fileProblem.value = undefined;
  show(next);
}

/** A file that the server refuses does not take the place of what is open. */
export function openCib(file: File | Promise<File>, settings?: Settings): void {
  const tried = async (): Promise<{ workspace: Workspace; problem?: Problem }> => {
    const workspace = new Workspace(await readCibFile(await file), settings);
    const inUse = screen.value && !openWorkspace()?.baseline.answer.problem;
    return { workspace, problem: inUse ? (await workspace.baseline.settled()).problem : undefined };
  };
  read(tried(), ({ workspace, problem }) => {
    if (problem) fileProblem.value = { problem, refused: workspace };
    else show(workspace);
  });
}

export function openProposal(file: File): void {
  const into = openWorkspace();
  if (!into) return;
  read(
    readCibFile(file),
    (cib) => (into.proposal.value = { cib: new CibDocument(cib, into.settings) }),
  );
}

function openCorosyncConf(file: File, { settings }: Workspace): void {
  read(
    textOf(file),
    (text) => (settings.value = { ...settings.value, corosync: { name: file.name, text } }),
  );
}

/** Opens what was dropped, chosen or pasted. In the review, one file is the proposal. */
export function receive(files: File[]): void {
  const [file, workspace] = [files[0], openWorkspace()];
  if (!file) return;
  if (workspace && file.name === "corosync.conf") openCorosyncConf(file, workspace);
  else if (workspace?.view.value === "review") openProposal(file);
  else openCib(file);
}
