import type { JSX } from "preact";
import { XmlLink } from "../shell/links";
import { type Place, useWorkspace } from "../state/workspace";

/** Leads to what the server cites of a proposal. Only a whole configuration has a text to show. */
export function ProposalLink({ xmlId, line }: Place): JSX.Element | null {
  const { cib, commands } = useWorkspace().proposal.value ?? {};
  if (commands) return line ? <span class="muted">line {line}</span> : <XmlLink xmlId={xmlId} />;
  return <XmlLink xmlId={xmlId} line={line} inProposal={!!cib} />;
}
