import { Crown } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Role } from "../gen/api/cluster_pb";
import type { Effect, Instance } from "../gen/api/effects_pb";
import { ResourceLink } from "../shell/links";
import { Badge } from "../ui/Badge";
import { usePage } from "../ui/layout";
import { list } from "../ui/words";
import { EFFECTS } from "./looks";

export function Whereabouts({ instances }: { instances: Instance[] }): JSX.Element {
  if (instances.length === 0) return <span class="muted">not running</span>;
  const nodes = (promoted: boolean): string[] =>
    instances.filter(({ role }) => (role === Role.PROMOTED) === promoted).map(({ place }) => place);
  const [promoted, others] = [nodes(true), nodes(false)];
  return (
    <span class="whereabouts">
      {promoted.length > 0 && (
        <b title="Promoted">
          <Crown role="img" aria-label="promoted on" class="promoted" /> {list(promoted)}
        </b>
      )}
      {promoted.length > 0 && others.length > 0 && ", "}
      <span title={others.join(", ")}>{list(others)}</span>
    </span>
  );
}

export function EffectBadge({ effect }: { effect: Effect }): JSX.Element {
  return (
    <span title={effect.description}>
      <Badge {...EFFECTS[effect.kind]} />
      {effect.restsOnPromotionScores && (
        <span
          class="kind"
          title="With other promotion scores than those assumed, this could turn out otherwise."
        >
          {" "}
          if scores hold
        </span>
      )}
    </span>
  );
}

interface Props {
  effects: Effect[];
  /** Each name opens the resource's details, which are about the scenario. */
  linked?: boolean;
  /** Adds a column that says what causes each effect. */
  causeOf?: (effect: Effect) => ComponentChildren;
}

/** The worst effects come first. */
export function EffectTable({ effects, linked, causeOf }: Props): JSX.Element {
  const page = usePage(
    effects.toSorted((a, b) => b.kind - a.kind),
    6,
  );
  return (
    <div class="card">
      <table>
        <thead>
          <tr>
            <th>Resource</th>
            <th>Effect</th>
            <th>Before</th>
            <th>After</th>
            {causeOf && <th>Caused by</th>}
          </tr>
        </thead>
        <tbody>
          {page.shown.map((effect) => (
            <tr key={effect.resource}>
              <th scope="row">
                {linked ? <ResourceLink id={effect.resource} /> : <b>{effect.resource}</b>}
              </th>
              <td class="unbroken">
                <EffectBadge effect={effect} />
              </td>
              <td>
                <Whereabouts instances={effect.before} />
              </td>
              <td>
                <Whereabouts instances={effect.after} />
              </td>
              {causeOf && <td>{causeOf(effect)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {page.more}
    </div>
  );
}
