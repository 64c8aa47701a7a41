import { Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../ui/Button";
import { useSize } from "../ui/use-size";
import { type Camera, centredOn, fitted, opening, panned, sees, zoomed } from "./camera";
import { Drawing, Outline } from "./Drawing";
import type { Box, Picture } from "./picture";

/** With more actions than this in view, their labels could not be read anyway. */
const MOST_LABELS = 500;
const KEY_PAN = 80;
const KEY_ZOOM = 1.4;

interface Props {
  picture: Picture;
  found: ReadonlySet<number>;
  selected?: number;
  /** The camera moves to it whenever it is given anew. */
  target?: { box: Box };
  onSelect: (id: number) => void;
}

/** Shows a picture with pan and zoom, by pointer or keyboard. Only what is in view is drawn. */
export function Canvas({ picture, found, selected, target, onSelect }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  const [moved, setMoved] = useState<Camera>();
  const camera = moved ?? opening(picture, picture.start, size);
  const move = (how: (from: Camera) => Camera): void => setMoved((from) => how(from ?? camera));
  const zoom = (factor: number): void =>
    move((from) => zoomed(from, factor, { x: size.width / 2, y: size.height / 2 }));
  const fit = (): void => setMoved(fitted(picture, size));

  useLayoutEffect(() => setMoved(undefined), [picture]);
  useLayoutEffect(() => target && setMoved(centredOn(target.box, size, 1)), [target, size]);

  const keys: Record<string, () => void> = {
    ArrowLeft: () => move((from) => panned(from, KEY_PAN, 0)),
    ArrowRight: () => move((from) => panned(from, -KEY_PAN, 0)),
    ArrowUp: () => move((from) => panned(from, 0, KEY_PAN)),
    ArrowDown: () => move((from) => panned(from, 0, -KEY_PAN)),
    "+": () => zoom(KEY_ZOOM),
    "=": () => zoom(KEY_ZOOM),
    "-": () => zoom(1 / KEY_ZOOM),
    "0": fit,
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const act = event.ctrlKey || event.metaKey ? undefined : keys[event.key];
    if (act) event.preventDefault();
    act?.();
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const { left = 0, top = 0 } = frame.current?.getBoundingClientRect() ?? {};
    const pivot = { x: event.clientX - left, y: event.clientY - top };
    move((from) => zoomed(from, Math.exp(-event.deltaY / 400), pivot));
  };
  const onPointerMove = ({ buttons, movementX, movementY }: PointerEvent): void => {
    if (buttons === 1) move((from) => panned(from, movementX, movementY));
  };
  const onClick = (event: MouseEvent): void => {
    const id = (event.target as Element).closest("[data-action]")?.getAttribute("data-action");
    if (id) onSelect(Number(id));
  };

  const outline = useMemo(
    () => <Outline boxes={picture.boxes} lines={picture.lines} found={found} />,
    [picture, found],
  );
  const boxes = picture.boxes.filter((box) => sees(camera, size, box));
  const lines = (): Picture["lines"] =>
    picture.lines.filter((line) => sees(camera, size, line.bounds));
  return (
    <div class="canvas" ref={frame}>
      <svg
        role="application"
        aria-label="Transition graph. The arrow keys pan, plus and minus zoom, and 0 fits it."
        tabindex={0}
        {...{ onKeyDown, onWheel, onPointerMove, onClick }}
      >
        <g transform={`translate(${camera.x} ${camera.y}) scale(${camera.scale})`}>
          {boxes.length > MOST_LABELS ? (
            outline
          ) : (
            <Drawing boxes={boxes} lines={lines()} found={found} selected={selected} />
          )}
        </g>
      </svg>
      <div class="zoom">
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoom(KEY_ZOOM)} />
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoom(1 / KEY_ZOOM)} />
        <IconButton icon={Maximize} label="Fit to view" onClick={fit} />
      </div>
    </div>
  );
}
