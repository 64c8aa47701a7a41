import type { JSX } from "preact";
import { type Place, useWorkspace } from "../state/workspace";
import { Link } from "../ui/Button";

export function ResourceLink({ id }: { id: string }): JSX.Element {
  const workspace = useWorkspace();
  return (
    <Link class="link resource" onClick={() => workspace.select("resource", id)}>
      {id}
    </Link>
  );
}

/** A node's id is a number, which alone would read as part of the sentence before it. */
function labelOf(xmlId: string): string {
  return /^\d+$/.test(xmlId) ? `id="${xmlId}"` : xmlId;
}

/** Leads to an element in the XML. What the scenario added has an id but is not in the file. */
export function XmlLink({ xmlId, line, inProposal }: Place): JSX.Element | null {
  const workspace = useWorkspace();
  if (!xmlId && !line) return null;
  const cib = inProposal ? workspace.proposal.value?.cib : workspace.current;
  if (!line && xmlId && cib?.source.value.rowOfId(xmlId) === undefined) return <code>{xmlId}</code>;
  return (
    <Link
      class="link id"
      title="Show in the XML"
      onClick={() => workspace.showInXml({ xmlId, line, inProposal })}
    >
      {xmlId ? labelOf(xmlId) : `line ${line ?? 0}`}
    </Link>
  );
}
