import { Zap } from "lucide-preact";
import type { JSX } from "preact";
import { compose } from "../scenario/verbs";
import { useWorkspace } from "../state/workspace";
import { Button } from "../ui/Button";
import { Section } from "../ui/layout";
import type { Offer } from "./offers";

function OfferButton({ offer, primary }: { offer: Offer; primary: boolean }): JSX.Element {
  const workspace = useWorkspace();
  const { verb, label, values, asks } = offer;
  const value = asks ? undefined : compose(verb, values);
  const act = ({ detail: clicks }: MouseEvent): void => {
    // By the second half of a double click, the button may offer the opposite.
    if (clicks > 1) return;
    if (value === undefined) workspace.draft.value = { verb, values };
    else workspace.add({ verb, value });
  };
  return (
    <Button
      icon={verb === "nodeFail" || verb === "resourceFail" ? Zap : undefined}
      look={primary ? "primary" : "plain"}
      onClick={act}
    >
      <span class="name">{value === undefined ? `${label}…` : label}</span>
    </Button>
  );
}

/** Buttons that add to the scenario: at once, or after asking for what is missing. */
export function Actions({ offers }: { offers: Offer[] }): JSX.Element {
  return (
    <Section title="What if">
      <div class="buttons">
        {/* Keyed by place, so that the focus stays when "Standby" becomes "End standby". */}
        {offers.map((offer, i) => (
          <OfferButton key={i} offer={offer} primary={i === 0} />
        ))}
      </div>
    </Section>
  );
}
