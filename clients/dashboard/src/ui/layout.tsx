import { LoaderCircle, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Link } from "./Button";

interface SectionProps {
  title: string;
  count?: number;
  /** Controls at the end of the heading's line. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, count, tools, children }: SectionProps): JSX.Element {
  return (
    <section class="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {count !== undefined && <span class="count">{count}</span>}
        <span class="spacer" />
        {tools}
      </header>
      {children}
    </section>
  );
}

/** Fills a view that has nothing to show, and says why. */
export function Empty(props: {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="empty">
      <props.icon />
      <h3>{props.title}</h3>
      {props.children}
    </div>
  );
}

export function Busy({ children }: { children: string }): JSX.Element {
  return (
    <p class="busy">
      <LoaderCircle class="spin" />
      {children}
    </p>
  );
}

interface Page<T> {
  shown: T[];
  /** A button that shows more, if there are more. */
  more: ComponentChildren;
}

/** Cuts a list that may be long, so that a large cluster neither fills nor slows the page. */
export function usePage<T>(items: readonly T[], first: number, noun = ""): Page<T> {
  const [limit, setLimit] = useState(first);
  const left = items.length - limit;
  const step = Math.min(left, Math.max(first, 100));
  const more = left > 0 && (
    <Link class="link more" onClick={() => setLimit(limit + step)}>
      {step < left ? `Show ${step} more of ${left}` : `Show ${left} more`} {noun}
    </Link>
  );
  return { shown: items.slice(0, limit), more };
}

/** Names and their values. Those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): JSX.Element {
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          !!value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
