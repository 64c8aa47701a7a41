// The question that the view in front of the user answers, and the files that it is about.

import type { Workspace } from "../state/workspace";
import { kindsOf } from "../sweep/state";
import type { Question } from "./commands";

/** Two files of one name cannot lie in one folder. */
function proposalName({ current, proposal }: Workspace): string | undefined {
  const name = proposal.value?.cib?.file.name;
  return name === current.file.name ? `proposed-${name}` : name;
}

export function questionOf(workspace: Workspace): Question {
  const { view, current, proposal, scenario, sweep, settings } = workspace;
  const about = { file: current.file.name, settings: settings.value };
  if (view.value === "resilience") {
    const pairs = sweep.failures.value === "pairs";
    const options: Question["options"] = [
      ...kindsOf(sweep.failures.value).map((kind): [string, string] => ["only", kind]),
      ["depth", pairs ? "2" : ""],
      ["by_attribute", sweep.byAttribute.value],
    ];
    return { ...about, command: "sweep", scenario: sweep.after.value, options };
  }
  const reviewing =
    view.value === "review" || (view.value === "xml" && workspace.place.value.inProposal);
  if (!reviewing) return { ...about, command: "plan", scenario: scenario.value };
  if (!proposal.value) return { ...about, command: "validate", scenario: [] };
  const { commands, upgradeTo } = proposal.value;
  return {
    ...about,
    command: "diff",
    proposal: proposalName(workspace),
    scenario: commands ? [commands] : [],
    options: [["upgrade_to", upgradeTo]],
  };
}

/** By the names that the question gives them. */
export function filesOf(question: Question, workspace: Workspace): [string, BlobPart][] {
  const { corosync, agents } = workspace.settings.value;
  const proposed = workspace.proposal.value?.cib?.file.content;
  return [
    [question.file, workspace.current.file.content],
    ...(question.proposal && proposed ? [[question.proposal, proposed] as [string, Blob]] : []),
    ...[corosync ?? [], agents].flat().map(({ name, text }): [string, string] => [name, text]),
  ];
}
