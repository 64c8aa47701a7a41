import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

export type Tone = "neutral" | "good" | "info" | "warn" | "bad" | "promoted";

/** How a state is shown. Its words and its icon tell it apart; the colour only helps. */
export interface Look {
  label: string;
  tone: Tone;
  icon?: LucideIcon;
}

export function Badge({ label, tone, icon: Icon }: Look): JSX.Element {
  return (
    <span class={`badge ${tone}`} title={label}>
      {Icon && <Icon />}
      <span>{label}</span>
    </span>
  );
}

export function Badges({ looks }: { looks: Look[] }): JSX.Element {
  return (
    <>
      {looks.map((look) => (
        <Badge key={look.label} {...look} />
      ))}
    </>
  );
}
