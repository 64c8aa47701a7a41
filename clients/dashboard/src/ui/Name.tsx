import type { JSX } from "preact";

const LONG = 20;
const TAIL = 6;

/** A name that is cut in the middle if it must be, because long ids tend to differ at their ends. */
export function Name({ children: name }: { children: string }): JSX.Element {
  if (name.length <= LONG) return <span class="name">{name}</span>;
  const characters = Array.from(name);
  return (
    <span class="name long">
      <span class="name">{characters.slice(0, -TAIL).join("")}</span>
      {characters.slice(-TAIL).join("")}
    </span>
  );
}
