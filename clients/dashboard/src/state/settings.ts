// What a CIB does not say about its cluster, and goes with every question about it.

import { signal } from "@preact/signals";
import type { Given } from "../api/client";

export interface TextFile {
  name: string;
  text: string;
}

/** An empty value leaves it to the server. */
export interface Settings {
  pacemakerVersion: string;
  effectiveTime: string;
  timeZone: string;
  /** With commas between. */
  nodes: string;
  corosync?: TextFile;
  agents: TextFile[];
}

export const NO_SETTINGS: Settings = {
  pacemakerVersion: "",
  effectiveTime: "",
  timeZone: "",
  nodes: "",
  agents: [],
};

export function fieldsFor({ nodes, corosync, agents, ...plain }: Settings): Given {
  return {
    ...plain,
    nodes: nodes ? [nodes] : [],
    corosync: corosync?.text ?? "",
    agents: agents.map(({ text }) => text),
  };
}

export type Language = "pcs" | "crm";

export const LANGUAGES = [
  ["pcs", "pcs"],
  ["crm", "crm"],
] as const;

/** The tool for which commands are written. */
export const language = signal<Language>("pcs");
