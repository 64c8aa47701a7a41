// Which CIB is open.

import { batch, signal } from "@preact/signals";
import { Problem } from "../api/client";
import { type CibFile, readCibFile } from "./cib-file";
import { CibDocument } from "./document";
import { Workspace } from "./workspace";

export const workspace = signal<Workspace | undefined>(undefined);

/** Why the last file could not be read at all. */
export const fileProblem = signal<Problem | undefined>(undefined);

let lastRead = 0;

/** Uses the file unless another is chosen while it is read. */
function read(file: File | Promise<File>, use: (cib: CibFile) => void): void {
  const mine = ++lastRead;
  fileProblem.value = undefined;
  Promise.resolve(file)
    .then(readCibFile)
    .then(
      (cib) => mine === lastRead && use(cib),
      (thrown: unknown) => (fileProblem.value = Problem.from(thrown)),
    );
}

export function closeCib(): void {
  workspace.value?.close();
  workspace.value = undefined;
}

export function openCib(file: File | Promise<File>): void {
  read(file, (cib) =>
    batch(() => {
      closeCib();
      workspace.value = new Workspace(cib);
    }),
  );
}

export function openProposal(file: File): void {
  const into = workspace.value;
  if (into) read(file, (cib) => (into.proposal.value = new CibDocument(cib)));
}

/** Opens a file that was dropped or pasted: as the proposal in the review, and else as the CIB. */
export function receive(file: File): void {
  if (workspace.value?.view.value === "review") openProposal(file);
  else openCib(file);
}
