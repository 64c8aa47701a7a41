import type { JSX } from "preact";
import { type AuditResponse, AuditStatus, type ClusterAudit, Grade } from "../gen/api/audit_pb";
import { LanguageChoice } from "../shell/LanguageChoice";
import { ReportScreen } from "../shell/ReportScreen";
import { Verdict } from "../shell/Verdict";
import { openCluster } from "../state/app";
import { language } from "../state/settings";
import { Badge, type Tone } from "../ui/Badge";
import { Link } from "../ui/Button";
import { Command } from "../ui/Command";
import { Section, usePage } from "../ui/layout";
import { plural } from "../ui/words";
import type { Fleet } from "./state";

const ASPECTS = [
  ["health", "Healthy"],
  ["nodeLoss", "Survives a node"],
  ["partition", "Survives a partition"],
  ["fencing", "Fencing"],
  ["validation", "Findings"],
  ["capacity", "To spare"],
] as const;

const TONES: Record<Grade, Tone> = {
  [Grade.UNSPECIFIED]: "neutral",
  [Grade.GOOD]: "good",
  [Grade.WARNING]: "warn",
  [Grade.BAD]: "bad",
};

interface RowProps {
  fleet: Fleet;
  row: ClusterAudit;
}

function Opener({ fleet, row }: RowProps): JSX.Element {
  return (
    <Link
      class="link resource"
      title={row.source}
      onClick={() => openCluster(fleet.cluster(row.index))}
    >
      {row.name}
    </Link>
  );
}

function Row({ fleet, row }: RowProps): JSX.Element {
  return (
    <tr>
      <th scope="row">
        <Opener fleet={fleet} row={row} />
      </th>
      {row.error ? (
        <td colSpan={ASPECTS.length + 2} class="bad">
          {row.summary}
        </td>
      ) : (
        <>
          <td>{row.pacemakerVersion}</td>
          {ASPECTS.map(([key]) => (
            <td key={key}>
              {row[key]?.text && <Badge label={row[key].text} tone={TONES[row[key].grade]} />}
            </td>
          ))}
          <td>{row.firstFix?.text}</td>
        </>
      )}
    </tr>
  );
}

function Trouble({ fleet, row }: RowProps): JSX.Element {
  const details = ASPECTS.flatMap(([key]) =>
    row[key]?.grade === Grade.BAD ? row[key].details : [],
  );
  const { shown, more } = usePage(details, 6);
  const commands = row.firstFix?.commands ?? [];
  return (
    <li class="card">
      <Opener fleet={fleet} row={row} />
      <ul>
        {shown.map((detail, i) => (
          <li key={i}>{detail}</li>
        ))}
      </ul>
      {more}
      {row.firstFix && (
        <p>
          <b>First:</b> {row.firstFix.description}
        </p>
      )}
      {commands.length > 0 && <Command name={language.value} text={commands.join("\n")} />}
    </li>
  );
}

function Audit({ fleet, audit }: { fleet: Fleet; audit: AuditResponse }): JSX.Element {
  const rows = usePage(audit.clusters, 100, "clusters");
  const needy = audit.clusters.filter((row) => row.status === AuditStatus.ATTENTION);
  const troubles = usePage(needy, 20, "clusters");
  return (
    <div class="page">
      <Section title="Clusters" count={audit.clusters.length}>
        <div class="card">
          <table class="fleet">
            <thead>
              <tr>
                {["Cluster", "Release", ...ASPECTS.map(([, title]) => title), "First fix"].map(
                  (title) => (
                    <th key={title}>{title}</th>
                  ),
                )}
              </tr>
            </thead>
            <tbody>
              {rows.shown.map((row) => (
                <Row key={row.index} fleet={fleet} row={row} />
              ))}
            </tbody>
          </table>
          {rows.more}
        </div>
      </Section>
      {needy.length > 0 && (
        <Section title="Need attention" count={needy.length} tools={<LanguageChoice />}>
          <ul class="troubles">
            {troubles.shown.map((row) => (
              <Trouble key={row.index} fleet={fleet} row={row} />
            ))}
          </ul>
          {troubles.more}
        </Section>
      )}
    </div>
  );
}

export function FleetScreen({ fleet }: { fleet: Fleet }): JSX.Element {
  const size = plural(fleet.size, "cluster");
  return (
    <ReportScreen
      name={size}
      noun="the audit"
      query={fleet.baseline}
      progress={(part) => `Audited ${part?.done ?? 0} of ${size}…`}
      download={{ label: "Report", name: "audit.md", make: (abort) => fleet.report(abort) }}
    >
      {(audit) => (
        <>
          <Verdict tone={audit.summary?.status === AuditStatus.FINE ? "good" : "bad"}>
            {audit.summary?.text}
          </Verdict>
          <Audit fleet={fleet} audit={audit} />
        </>
      )}
    </ReportScreen>
  );
}
