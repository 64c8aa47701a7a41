import { CircleCheck, Info, OctagonX, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { Severity } from "../gen/api/common_pb";
import type { Finding } from "../gen/api/validate_pb";
import { Await } from "../shell/Await";
import { XmlLink } from "../shell/links";
import type { CibDocument } from "../state/document";
import { useWorkspace } from "../state/workspace";
import { Badge, type Look } from "../ui/Badge";
import { Section, usePage } from "../ui/layout";

const SEVERITIES: Record<Severity, Look> = {
  [Severity.UNSPECIFIED]: { label: "Note", tone: "neutral", icon: Info },
  [Severity.NOTE]: { label: "Note", tone: "neutral", icon: Info },
  [Severity.WARNING]: { label: "Risk", tone: "warn", icon: TriangleAlert },
  [Severity.ERROR]: { label: "Error", tone: "bad", icon: OctagonX },
};

function FindingTable({
  findings,
  inProposal,
}: {
  findings: Finding[];
  inProposal: boolean;
}): JSX.Element {
  const page = usePage(
    findings.toSorted((a, b) => b.severity - a.severity),
    20,
  );
  if (findings.length === 0) {
    return (
      <p>
        <CircleCheck class="good" /> No errors and no risks.
      </p>
    );
  }
  return (
    <div class="card">
      <table>
        <tbody>
          {page.shown.map(({ severity, code, message, fix, xmlId, line }, i) => (
            <tr key={i}>
              <td class="narrow">
                <Badge {...SEVERITIES[severity]} />
              </td>
              <td>
                <p>{message}</p>
                <p class="muted">{fix}</p>
              </td>
              <td class="end unbroken">
                <XmlLink xmlId={xmlId} line={line} inProposal={inProposal} />
                <p class="kind">{xmlId && line ? `${code}, line ${line}` : code}</p>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {page.more}
    </div>
  );
}

export function Findings({ title, cib }: { title: string; cib: CibDocument }): JSX.Element {
  const inProposal = cib !== useWorkspace().current;
  return (
    <Section title={title} count={cib.validation.answer.value?.findings.length}>
      <Await query={cib.validation} doing="Validating…">
        {({ findings }) => <FindingTable findings={findings} inProposal={inProposal} />}
      </Await>
    </Section>
  );
}
