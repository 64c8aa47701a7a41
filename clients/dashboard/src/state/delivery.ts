// Tells what a set of files is: one cluster, a fleet, or the saved inputs of a cluster.

import { Problem, call } from "../api/client";
import { Scheduler } from "../gen/api/scheduler_pb";
import { readCibFile, textOf } from "./cib-file";
import type { TextFile } from "./settings";

export interface Cluster {
  file: File;
  corosync?: TextFile;
}

/** With its folders, if it came in one. */
export function pathOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function isInput(file: File): boolean {
  return /^pe-(input|warn|error)-\d+/.test(baseName(file.name));
}

export function isArchive(file: File): boolean {
  return /\.(tar(\.(gz|bz2|xz))?|tgz|tbz2?|txz)$/.test(file.name);
}

function isCorosyncConf(file: File): boolean {
  return baseName(file.name) === "corosync.conf";
}

export function isSeries(files: File[]): boolean {
  return files.length === 1 ? files.every(isArchive) : files.some(isInput);
}

/** A report's logs and system details stay in the browser. */
export function seriesAmong(files: File[]): File[] {
  return files.filter(
    (file) => isInput(file) || isArchive(file) || baseName(file.name).startsWith("cib.xml"),
  );
}

/** Whatever may be a CIB, since a cluster that is left out would pass for one that is fine. */
export function cibsAmong(files: File[]): File[] {
  return files.filter((file) => !/(^|\/)\.|\.(conf|md|log|json|ya?ml|prom)$/.test(pathOf(file)));
}

/** The corosync.conf in the file's folder, or else in the nearest one above. */
export async function corosyncFor(file: File, files: File[]): Promise<TextFile | undefined> {
  const [nearest] = files
    .filter(isCorosyncConf)
    .filter((conf) => pathOf(file).startsWith(pathOf(conf).replace(/corosync\.conf$/, "")))
    .sort((a, b) => pathOf(b).length - pathOf(a).length);
  return nearest && { name: "corosync.conf", text: await textOf(nearest) };
}

/** The server picks the CIB from an archive once, so that later questions need not carry it all. */
export async function clusterIn(archive: File, input = ""): Promise<Cluster> {
  const given = { cibBytes: (await readCibFile(archive)).base64 };
  const request = { input, showCibText: true };
  const { cibText = "", corosync } = await call(Scheduler.method.validate, request, { given });
  return {
    file: new File([cibText], `${baseName(input || "cib").replace(/\..*/, "")}.xml`),
    corosync: corosync ? { name: "corosync.conf", text: corosync } : undefined,
  };
}

export async function clusterOf(file: File, files: File[]): Promise<Cluster> {
  if (isArchive(file)) return clusterIn(file);
  return { file: new File([file], baseName(file.name)), corosync: await corosyncFor(file, files) };
}

export async function clusterAmong(files: File[]): Promise<Cluster> {
  const [file] = cibsAmong(files);
  if (!file) throw new Problem("None of these files is a CIB.");
  return clusterOf(file, files);
}

async function filesBelow(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is listed in batches, until one is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesBelow))).flat());
  }
}

/** Call it during the drop: afterwards the browser no longer tells what was dropped. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  return (await Promise.all(entries.map(filesBelow))).flat();
}
