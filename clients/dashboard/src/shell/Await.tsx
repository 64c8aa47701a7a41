import { OctagonX } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Problem } from "../api/client";
import type { Query } from "../state/query";
import { Button } from "../ui/Button";
import { Busy } from "../ui/layout";

interface ProblemProps {
  problem: Problem;
  /** A sentence that comes first. */
  lead?: string;
  /** Ways out. */
  children?: ComponentChildren;
}

export function ProblemNote({ problem, lead, children }: ProblemProps): JSX.Element {
  const { line, requestId } = problem.place;
  return (
    <div class="problem" role="alert">
      <OctagonX />
      <p title={requestId && `Request ${requestId}`}>
        {lead && <b>{lead} </b>}
        {!!line && !problem.message.includes(`line ${line}`) && <b>Line {line}: </b>}
        {problem.message}
      </p>
      {children}
    </div>
  );
}

interface Props<T> {
  query: Query<T>;
  /** Shown until there is an answer. */
  doing: string;
  children: (value: T) => ComponentChildren;
}

/** Shows a query's answer, its problem or its progress. An outdated answer is marked as busy. */
export function Await<T>({ query, doing, children }: Props<T>): JSX.Element {
  const { value, problem, busy } = query.answer;
  if (problem) {
    return (
      <ProblemNote problem={problem}>
        <Button onClick={query.retry}>Try again</Button>
      </ProblemNote>
    );
  }
  if (value === undefined) return <Busy>{doing}</Busy>;
  return (
    <div class="awaited" aria-busy={busy}>
      {children(value)}
    </div>
  );
}
