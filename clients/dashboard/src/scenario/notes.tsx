// What qualifies an answer.

import type { JSX } from "preact";
import type { Diagnostic } from "../gen/api/common_pb";
import type { Assumption } from "../gen/api/effects_pb";
import { XmlLink } from "../shell/links";
import { Section, usePage } from "../ui/layout";

export function Assumptions({ assumptions }: { assumptions: Assumption[] }): JSX.Element | null {
  const page = usePage(assumptions, 8);
  if (assumptions.length === 0) return null;
  return (
    <Section title="Assumptions" count={assumptions.length}>
      <ul class="notes">
        {page.shown.map(({ message }, i) => (
          <li key={i}>{message}</li>
        ))}
      </ul>
      {page.more}
    </Section>
  );
}

export function Warnings({
  title,
  diagnostics,
  linkTo = ({ xmlId, line }) => <XmlLink xmlId={xmlId} line={line} />,
}: {
  title: string;
  diagnostics: Diagnostic[];
  linkTo?: (diagnostic: Diagnostic) => JSX.Element;
}): JSX.Element | null {
  const page = usePage(diagnostics, 3);
  if (diagnostics.length === 0) return null;
  return (
    <Section title={title} count={diagnostics.length}>
      <ul class="notes warnings">
        {page.shown.map((diagnostic, i) => (
          <li key={i}>
            {diagnostic.message} {linkTo(diagnostic)}
          </li>
        ))}
      </ul>
      {page.more}
    </Section>
  );
}
