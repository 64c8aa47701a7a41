// Draws boxes and lines. The colours given here are those of a downloaded file, which has no style
// sheet; on the page, the theme overrides them.

import { type JSX, render } from "preact";
import { ActionKind } from "../gen/api/transition_pb";
import {
  type Box,
  FONT_SIZE,
  type Line,
  PADDING,
  type Picture,
  subtitleOf,
  titleOf,
} from "./picture";

const GREY = "#6b7785";
const CRITICAL = "#b45309";

interface Props {
  boxes: Box[];
  lines: Line[];
  found?: ReadonlySet<number>;
  selected?: number;
}

function Lines({ lines, selected }: Pick<Props, "lines" | "selected">): JSX.Element {
  const join = (keep: (line: Line) => boolean): string =>
    lines.flatMap((line) => (keep(line) ? line.path : [])).join("");
  return (
    <g fill="none" stroke-linejoin="round">
      <path class="line" stroke={GREY} d={join((line) => !line.critical)} />
      <path
        class="line critical"
        stroke={CRITICAL}
        stroke-width="2.5"
        d={join((line) => line.critical)}
      />
      <path
        class="line selected"
        d={join(({ from, to }) => from === selected || to === selected)}
      />
    </g>
  );
}

function ActionBox({ box, state }: { box: Box; state: string }): JSX.Element {
  const { action, critical } = box;
  return (
    <g
      class={`action ${critical ? "critical" : ""} ${state}`}
      transform={`translate(${box.x} ${box.y})`}
      data-action={action.id}
    >
      <rect
        width={box.width}
        height={box.height}
        rx={action.kind === ActionKind.CLUSTER ? 0 : 7}
        fill="#fff"
        stroke={critical ? CRITICAL : GREY}
        stroke-width={critical ? 2.5 : 1}
        stroke-dasharray={action.kind === ActionKind.PSEUDO ? "4 3" : undefined}
      />
      <text x={PADDING} y="18" font-weight="600">
        {`${critical ? "◆ " : ""}${titleOf(action)}`}
      </text>
      <text x={PADDING} y="33" class="muted" fill={GREY}>
        {subtitleOf(action)}
      </text>
    </g>
  );
}

export function Drawing({ boxes, lines, found, selected }: Props): JSX.Element {
  const stateOf = (id: number): string =>
    id === selected ? "selected" : found?.has(id) ? "found" : "";
  return (
    <g font-family="ui-monospace, Menlo, Consolas, monospace" font-size={FONT_SIZE}>
      <Lines lines={lines} selected={selected} />
      {boxes.map((box) => (
        <ActionBox key={box.action.id} box={box} state={stateOf(box.action.id)} />
      ))}
    </g>
  );
}

/** The same from too far off to read, as a handful of elements however large the graph is. */
export function Outline({ boxes, lines, found }: Props): JSX.Element {
  const join = (keep: (box: Box) => boolean | undefined): string =>
    boxes
      .flatMap((box) =>
        keep(box) ? `M${box.x} ${box.y}h${box.width}v${box.height}h${-box.width}z` : [],
      )
      .join("");
  return (
    <g class="outline">
      <Lines lines={lines} />
      <path class="boxes" d={join(() => true)} />
      <path class="boxes critical" d={join((box) => box.critical)} />
      <path class="boxes found" d={join((box) => found?.has(box.action.id))} />
    </g>
  );
}

export function toSvgFile({ boxes, lines, width, height }: Picture): string {
  const [outerWidth, outerHeight] = [width + 2 * PADDING, height + 2 * PADDING];
  const holder = document.createElement("div");
  render(
    <svg width={outerWidth} height={outerHeight} viewBox={`0 0 ${outerWidth} ${outerHeight}`}>
      <rect width="100%" height="100%" fill="#fff" />
      <g transform={`translate(${PADDING} ${PADDING})`}>
        <Drawing boxes={boxes} lines={lines} />
      </g>
    </svg>,
    holder,
  );
  return new XMLSerializer().serializeToString(holder.firstChild ?? holder);
}
