import { X } from "lucide-preact";
import type { JSX } from "preact";
import { configuredId } from "../cluster/resources";
import { ResourceLink } from "../shell/links";
import { IconButton, Link } from "../ui/Button";
import { Facts } from "../ui/layout";
import { duration } from "../ui/words";
import { type Box, type Picture, subtitleOf, titleOf } from "./picture";

interface Props {
  picture: Picture;
  box: Box;
  onVisit: (box: Box) => void;
  onClose: () => void;
}

/** One action's details. Its links walk the graph without a pointer. */
export function ActionCard({ picture, box, onVisit, onClose }: Props): JSX.Element {
  const { action } = box;
  const neighbours = (near: "from" | "to", far: "from" | "to"): JSX.Element[] | false => {
    const ids = new Set(
      picture.lines.filter((line) => line[near] === action.id).map((line) => line[far]),
    );
    const links = picture.boxes
      .filter((other) => ids.has(other.action.id))
      .map((other) => (
        <Link key={other.action.id} onClick={() => onVisit(other)}>
          {titleOf(other.action)} <span class="muted">{subtitleOf(other.action)}</span>
        </Link>
      ));
    return links.length > 0 && links;
  };
  return (
    <section class="action-card" aria-label="Action">
      <header>
        <h3>{titleOf(action)}</h3>
        <IconButton icon={X} label="Close the action" onClick={onClose} />
      </header>
      <Facts
        facts={{
          Key: <code>{action.key}</code>,
          Resource: action.resource && <ResourceLink id={configuredId(action.resource)} />,
          Node: [action.node, action.routerNode].filter(Boolean).join(" through "),
          Timeout:
            action.timeoutMs &&
            duration(action.timeoutMs) + (box.critical ? ", on the critical path" : ""),
          "Waits for": neighbours("to", "from"),
          "Leads to": neighbours("from", "to"),
        }}
      />
    </section>
  );
}
