import { CircleCheck, Info, OctagonX, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { Severity } from "../gen/api/common_pb";
import type { Finding } from "../gen/api/validate_pb";
import { Await } from "../shell/Await";
import { LanguageChoice } from "../shell/LanguageChoice";
import { XmlLink } from "../shell/links";
import { language } from "../state/settings";
import { type Place, useWorkspace } from "../state/workspace";
import { Badge, type Look } from "../ui/Badge";
import { Command } from "../ui/Command";
import { Section, usePage } from "../ui/layout";

const SEVERITIES: Record<Severity, Look> = {
  [Severity.UNSPECIFIED]: { label: "Note", tone: "neutral", icon: Info },
  [Severity.NOTE]: { label: "Note", tone: "neutral", icon: Info },
  [Severity.WARNING]: { label: "Risk", tone: "warn", icon: TriangleAlert },
  [Severity.ERROR]: { label: "Error", tone: "bad", icon: OctagonX },
};

interface Props {
  findings: Finding[];
  linkTo?: (finding: Finding) => JSX.Element;
}

export function FindingTable({ findings, linkTo }: Props): JSX.Element {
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
      <table class="stacking">
        <tbody>
          {page.shown.map((finding, i) => {
            const { severity, code, message, fix, xmlId, line, commands } = finding;
            return (
              <tr key={i}>
                <td class="narrow">
                  <Badge {...SEVERITIES[severity]} />
                </td>
                <td>
                  <p>{message}</p>
                  <p class="muted">{fix}</p>
                  {commands.length > 0 && (
                    <Command name={language.value} text={commands.join("\n")} />
                  )}
                </td>
                <td class="end unbroken">
                  {linkTo?.(finding)}
                  <p class="kind">{xmlId && line ? `${code}, line ${line}` : code}</p>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {page.more}
    </div>
  );
}

export function inCurrent({ xmlId, line }: Place): JSX.Element {
  return <XmlLink xmlId={xmlId} line={line} />;
}

export function Findings(): JSX.Element {
  const { validation } = useWorkspace().current;
  const all = validation.answer.value?.findings;
  const tools = all?.some(({ commands }) => commands.length > 0) && <LanguageChoice />;
  return (
    <Section title="Findings in the current CIB" count={all?.length} tools={tools}>
      <Await query={validation} doing="Validating…">
        {({ findings }) => <FindingTable findings={findings} linkTo={inCurrent} />}
      </Await>
    </Section>
  );
}
