// Opens the files that the user brings.

import { signal } from "@preact/signals";
import { Problem } from "../api/client";
import { Fleet } from "../fleet/state";
import { Timeline } from "../timeline/state";
import { readCibFile, textOf } from "./cib-file";
import { type Cluster, cibsAmong, clusterAmong, isSeries } from "./delivery";
import { CibDocument } from "./document";
import { type Screen, openWorkspace, screen, show } from "./navigation";
import { NO_SETTINGS } from "./settings";
import { type Selection, Workspace } from "./workspace";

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

/** What the server refuses does not take the place of what is open. */
function open(next: Promise<Screen>): void {
  const tried = async (): Promise<{ shown: Screen; problem?: Problem }> => {
    const shown = await next;
    const inUse = screen.value && !screen.value.baseline.answer.problem;
    return { shown, problem: inUse ? (await shown.baseline.settled()).problem : undefined };
  };
  read(tried(), ({ shown, problem }) => {
    if (!problem) show(shown);
    else fileProblem.value = { problem, refused: shown.kind === "workspace" ? shown : undefined };
  });
}

async function nodesOf({ baseline }: Workspace): Promise<string> {
  const nodes = (await baseline.settled()).value?.before?.nodes ?? [];
  return JSON.stringify(nodes.map(({ name }) => name).sort());
}

/** What was said about a cluster still holds for a newer CIB of it. A release or time may not. */
async function carrySettings(from: Workspace, to: Workspace): Promise<void> {
  const { corosync, agents, timeZone } = from.settings.value;
  if (!corosync && agents.length === 0 && !timeZone) return;
  const [before, now] = await Promise.all([nodesOf(from), nodesOf(to)]);
  const own = to.settings.value;
  if (before === now)
    to.settings.value = { ...own, corosync: own.corosync ?? corosync, agents, timeZone };
}

/** `selection` is what the details are about at first. */
export function openCluster(cluster: Promise<Cluster>, selection?: Selection): void {
  const previous = openWorkspace();
  const opened = cluster.then(async ({ file, corosync }) => {
    const workspace = new Workspace(await readCibFile(file), { ...NO_SETTINGS, corosync });
    if (previous) await carrySettings(previous, workspace);
    workspace.selection.value = selection;
    return workspace;
  });
  open(opened);
}

export function openCib(file: File | Promise<File>): void {
  openCluster(Promise.resolve(file).then((one) => ({ file: one })));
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
  if (isSeries(files)) open(Timeline.of(files));
  else if (cibsAmong(files).length > 1) open(Fleet.of(files));
  else if (files.length > 1) openCluster(clusterAmong(files));
  else if (workspace && file.name === "corosync.conf") openCorosyncConf(file, workspace);
  else if (workspace?.view.value === "review") openProposal(file);
  else openCib(file);
}

/** The same for a folder that is still being listed. */
export function receiveLater(files: Promise<File[]>): void {
  read(files, receive);
}
