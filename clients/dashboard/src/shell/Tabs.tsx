import {
  CodeXml,
  GitCompareArrows,
  Grid3x3,
  type LucideIcon,
  Server,
  Workflow,
} from "lucide-preact";
import type { JSX } from "preact";
import { type View, useWorkspace } from "../state/workspace";
import { plural } from "../ui/words";

const TABS: [View, string, LucideIcon][] = [
  ["cluster", "Cluster", Server],
  ["graph", "Graph", Workflow],
  ["resilience", "Resilience", Grid3x3],
  ["review", "Review", GitCompareArrows],
  ["xml", "XML", CodeXml],
];

export function Tabs(): JSX.Element {
  const { view, current } = useWorkspace();
  const findings = current.validation.answer.value?.findings.length ?? 0;
  return (
    <nav class="tabs" aria-label="Views">
      {TABS.map(([name, label, Icon]) => (
        <button
          key={name}
          type="button"
          aria-current={view.value === name && "page"}
          onClick={() => (view.value = name)}
        >
          <Icon />
          {label}
          {name === "review" && findings > 0 && (
            <span class="count" title={plural(findings, "finding")}>
              {findings}
            </span>
          )}
        </button>
      ))}
    </nav>
  );
}
