import { Check, Link2, Power, Unlink } from "lucide-preact";
import type { JSX } from "preact";
import type { Partition, PartitionSide } from "../gen/api/partition_pb";
import type { PlanResponse, Round } from "../gen/api/plan_pb";
import { Decisions, carriedOut } from "../scenario/Rounds";
import { useWorkspace } from "../state/workspace";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Facts, Section } from "../ui/layout";
import { duration, list } from "../ui/words";

function delayOf({ leastDelaySeconds: least, mostDelaySeconds: most }: PartitionSide): string {
  if (most === 0) return "at once";
  const range = [...new Set([least, most])].map((seconds) => duration(seconds * 1000));
  return `after ${range.join(" to ")}`;
}

function Side({ side, rounds }: { side: PartitionSide; rounds: Round[] }): JSX.Element {
  const decisions = rounds
    .filter((round) => round.side.some((node) => side.nodes.includes(node)))
    .flatMap(carriedOut);
  return (
    <section class="card side" aria-label={`Side of ${list(side.nodes)}`}>
      <header>
        <h3>{list(side.nodes, 6)}</h3>
        {side.hasQuorum ? (
          <Badge label="Quorum" tone="good" icon={Check} />
        ) : (
          <Badge label="No quorum" tone="bad" icon={Unlink} />
        )}
        {!side.survives && <Badge label="Goes down" tone="neutral" icon={Power} />}
      </header>
      <Facts
        facts={{
          Votes: side.votes,
          Shoots: side.shoots && delayOf(side),
          Fences: list(side.fences, 6),
          Does: decisions.length > 0 ? <Decisions decisions={decisions} /> : "nothing",
        }}
      />
    </section>
  );
}

function Sides({ plan, partition }: { plan: PlanResponse; partition: Partition }): JSX.Element {
  const workspace = useWorkspace();
  const { step, rest, cutOff, healed } = partition;
  const next = plan.partitions.find((other) => other.step > step)?.step ?? Infinity;
  const rounds = plan.rounds.filter((round) => round.step >= step && round.step < next);
  const heal = !healed && (
    <Button icon={Link2} onClick={() => workspace.add({ verb: "heal", value: "true" })}>
      Heal
    </Button>
  );
  return (
    <Section title={`Partition in step ${step}${healed ? ", healed" : ""}`} tools={heal}>
      <div class="sides">
        {[rest, cutOff].map((side, i) => side && <Side key={i} side={side} rounds={rounds} />)}
      </div>
    </Section>
  );
}

/** Both sides of each partition, and every way in which a fence race between them can end. */
export function Partitions({ plan }: { plan: PlanResponse }): JSX.Element {
  const { partitions, splitBrain, raceOutcomes } = plan;
  return (
    <>
      {splitBrain.length > 0 && (
        <Section title="Split brain" count={splitBrain.length}>
          <ul class="notes errors">
            {splitBrain.map(({ description }, i) => (
              <li key={i}>{description}</li>
            ))}
          </ul>
        </Section>
      )}
      {partitions.map((partition) => (
        <Sides key={partition.step} plan={plan} partition={partition} />
      ))}
      {raceOutcomes.length > 0 && (
        <Section title="Fence race" count={raceOutcomes.length}>
          <ul class="notes warnings">
            {raceOutcomes.map(({ condition, summary }, i) => (
              <li key={i}>
                <b>If {condition}:</b> {summary}{" "}
                {i === 0 && <span class="muted">The rest of this page follows this outcome.</span>}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
