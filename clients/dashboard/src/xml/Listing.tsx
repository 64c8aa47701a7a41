import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSize } from "../ui/use-size";
import type { Source } from "./source";

const ROW_HEIGHT = 20;
/** Browsers cut off an element not far above this, so a longer text scrolls faster instead. */
const MAX_HEIGHT = 10_000_000;

const TOKEN = /(<!--.*?(?:-->|$))|(<\/?[\w:?-]+|[/?]?>)|("[^"]*"|'[^']*')/g;

function highlighted(text: string): ComponentChildren[] {
  const pieces: ComponentChildren[] = [];
  let end = 0;
  for (const { 0: token, 1: comment, 2: tag, index } of text.matchAll(TOKEN)) {
    pieces.push(
      text.slice(end, index),
      <span class={comment ? "comment" : tag ? "tag" : "value"}>{token}</span>,
    );
    end = index + token.length;
  }
  return [...pieces, text.slice(end)];
}

interface Props {
  source: Source;
  /** The row to mark. The listing scrolls to it whenever it changes. */
  marked?: number;
}

/** Numbered lines of XML. Only those in view are rendered. */
export function Listing({ source, marked }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const { height } = useSize(frame);
  const [top, setTop] = useState(0);
  const fullHeight = source.rows.length * ROW_HEIGHT;
  const speed = fullHeight > MAX_HEIGHT ? (fullHeight - height) / (MAX_HEIGHT - height) : 1;
  useLayoutEffect(() => {
    if (marked !== undefined)
      frame.current?.scrollTo(0, (marked * ROW_HEIGHT - height / 3) / speed);
  }, [marked, source, height, speed]);

  const first = Math.floor((top * speed) / ROW_HEIGHT);
  const rows = source.rows.slice(first, first + Math.ceil(height / ROW_HEIGHT) + 1);
  const offset = top - ((top * speed) % ROW_HEIGHT);
  return (
    <div
      class="listing"
      role="region"
      aria-label="XML"
      tabindex={0}
      ref={frame}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <div style={{ height: Math.min(fullHeight, MAX_HEIGHT), paddingTop: offset }}>
        {rows.map((row, i) => (
          <div key={first + i} class="line" aria-current={first + i === marked}>
            <span class="number">{row.line}</span>
            <span>{highlighted(source.textOf(row))}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
