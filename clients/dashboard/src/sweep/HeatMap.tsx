import {
  Check,
  ChevronsDown,
  RotateCw,
  CircleX,
  TrendingDown,
  Unlink,
  Wrench,
  Zap,
} from "lucide-preact";
import type { JSX } from "preact";
import { EFFECTS } from "../cluster/looks";
import { Ending } from "../gen/api/effects_pb";
import { Impact, type SweepResult } from "../gen/api/sweep_pb";
import { Badge, type Look } from "../ui/Badge";
import { IconButton } from "../ui/Button";
import { usePage } from "../ui/layout";
import { Name } from "../ui/Name";
import { list } from "../ui/words";

export const IMPACTS: Record<Impact, Required<Look>> = {
  [Impact.UNSPECIFIED]: { label: "Unknown", tone: "neutral", icon: Check },
  [Impact.RECOVERED]: { label: "Recovered", tone: "good", icon: Check },
  [Impact.DEGRADED]: { label: "Degraded", tone: "info", icon: TrendingDown },
  [Impact.COLLATERAL]: { label: "Collateral", tone: "warn", icon: RotateCw },
  [Impact.LOST_PROMOTED]: { label: "None promoted", tone: "bad", icon: ChevronsDown },
  [Impact.LOST]: { label: "Lost", tone: "bad", icon: CircleX },
  [Impact.SPLIT_BRAIN]: { label: "Split brain", tone: "bad", icon: Unlink },
};

const ENDINGS: Partial<Record<Ending, string>> = {
  [Ending.LOOP]: "loops",
  [Ending.STUCK]: "stuck",
  [Ending.ROUND_LIMIT]: "never settles",
};

function remarkOn({ ending, unnoticed }: SweepResult): string {
  return ENDINGS[ending] ?? (unnoticed ? "unnoticed" : "");
}

/** What a failure's heading says. */
export function wordsOf(result: SweepResult): string[] {
  const fences = result.fencedNodes.length > 0 ? "fences" : "";
  return [result.name, remarkOn(result), fences, IMPACTS[result.impact].label];
}

/** Up to this many columns, there is room for words in the cells. */
const MOST_WORDED = 8;

interface Cell {
  impact: Impact;
  look: Required<Look>;
  description: string;
}

/** By resource. */
function cellsOf(result: SweepResult): Map<string, Cell> {
  const impacts = new Map<string, Impact>([
    ...result.degraded.map((id) => [id, Impact.DEGRADED] as const),
    ...result.collateral.map((id) => [id, Impact.COLLATERAL] as const),
    ...result.lostPromoted.map((id) => [id, Impact.LOST_PROMOTED] as const),
    ...result.lost.map((id) => [id, Impact.LOST] as const),
    ...result.splitBrain.map((id) => [id, Impact.SPLIT_BRAIN] as const),
  ]);
  return new Map(
    result.effects.map(({ resource, kind, description, fenceDevice, lost }) => {
      const impact = impacts.get(resource) ?? Impact.RECOVERED;
      // A stopped fence device is not a lost service, but neither has it recovered.
      const look: Required<Look> =
        fenceDevice && lost ? { ...EFFECTS[kind], tone: "neutral" } : IMPACTS[impact];
      return [resource, { impact, look, description }];
    }),
  );
}

/** The resources, with those that suffer most first. */
function columnsOf(resources: string[], rows: Map<string, Cell>[]): string[] {
  const worst = new Map<string, number>();
  for (const [id, { impact }] of rows.flatMap((cells) => [...cells])) {
    worst.set(id, Math.max(worst.get(id) ?? 0, impact));
  }
  return resources.toSorted((a, b) => (worst.get(b) ?? 0) - (worst.get(a) ?? 0));
}

interface Handlers {
  onOpen: (result: SweepResult, resource?: string) => void;
  onFix: (result: SweepResult, resource: string) => void;
}

interface Props extends Handlers {
  results: SweepResult[];
  resources: string[];
}

interface RowProps extends Handlers {
  result: SweepResult;
  cells: Map<string, Cell>;
  columns: string[];
}

function Row({ result, cells, columns, onOpen, onFix }: RowProps): JSX.Element {
  const down = new Set([...result.lost, ...result.lostPromoted]);
  return (
    <tr>
      <th scope="row">
        <button type="button" class="row" title="Open this scenario" onClick={() => onOpen(result)}>
          <span class="name">{result.name}</span>
          <span class="marks">
            <b class="bad">{remarkOn(result)}</b>
            {result.fencedNodes.length > 0 && (
              <span class="kind" title={`Fences ${list(result.fencedNodes)}`}>
                <Zap /> fences
              </span>
            )}
            <Badge {...IMPACTS[result.impact]} />
          </span>
        </button>
      </th>
      {columns.map((id) => {
        const cell = cells.get(id);
        const words = `${result.name}: ${id} ${cell?.description ?? "is untouched"}`;
        return (
          <td key={id}>
            {/* One tab stop a row is enough: its heading opens the same scenario. */}
            <button
              type="button"
              tabindex={-1}
              class={`cell ${cell?.look.tone ?? ""}`}
              title={words}
              aria-label={words}
              onClick={() => onOpen(result, id)}
            >
              {cell && <cell.look.icon />}
              {cell && <span>{cell.look.label}</span>}
            </button>
            {down.has(id) && (
              <IconButton
                icon={Wrench}
                class="button square fix"
                tabindex={-1}
                label={`Find a fix for ${id} when ${result.name}`}
                onClick={() => onFix(result, id)}
              />
            )}
          </td>
        );
      })}
    </tr>
  );
}

/** Failures down the side and resources across the top. */
export function HeatMap({ results, resources, ...handlers }: Props): JSX.Element {
  const rows = usePage(results, 40, "failures");
  const cells = rows.shown.map(cellsOf);
  const columns = usePage(columnsOf(resources, cells), 60, "resources");
  return (
    <div class="card">
      <div class={resources.length <= MOST_WORDED ? "heatmap worded" : "heatmap"}>
        <table aria-label="Heat map">
          <thead>
            <tr>
              <th>Failure, worst first</th>
              {columns.shown.map((id) => (
                <th key={id} scope="col" title={id}>
                  <Name>{id}</Name>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.shown.map((result, i) => (
              <Row
                key={result.index}
                result={result}
                cells={cells[i] ?? new Map<string, Cell>()}
                columns={columns.shown}
                {...handlers}
              />
            ))}
          </tbody>
        </table>
      </div>
      {rows.more}
      {columns.more}
    </div>
  );
}
