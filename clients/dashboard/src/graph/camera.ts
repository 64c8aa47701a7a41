import type { Point, Size } from "./layout";

/** Shows the picture's point p at `p * scale + (x, y)` of the canvas. */
export interface Camera extends Point {
  scale: number;
}

const MARGIN = 24;
const LEGIBLE_SCALE = 0.4;
const [MIN_SCALE, MAX_SCALE] = [0.005, 3];

export function centredOn(area: Point & Size, canvas: Size, scale: number): Camera {
  return {
    scale,
    x: canvas.width / 2 - (area.x + area.width / 2) * scale,
    y: canvas.height / 2 - (area.y + area.height / 2) * scale,
  };
}

export function fitted({ width, height }: Size, canvas: Size): Camera {
  const scale = Math.min(
    1.15,
    (canvas.width - 2 * MARGIN) / width,
    (canvas.height - 2 * MARGIN) / height,
  );
  return centredOn({ x: 0, y: 0, width, height }, canvas, Math.max(MIN_SCALE, scale));
}

export function panned(camera: Camera, x: number, y: number): Camera {
  return { ...camera, x: camera.x + x, y: camera.y + y };
}

/** What is under `pivot`, a point of the canvas, stays there. */
export function zoomed(camera: Camera, factor: number, pivot: Point): Camera {
  const scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, camera.scale * factor));
  const growth = scale / camera.scale;
  return {
    scale,
    x: pivot.x - (pivot.x - camera.x) * growth,
    y: pivot.y - (pivot.y - camera.y) * growth,
  };
}

export function sees({ x, y, scale }: Camera, canvas: Size, area: Point & Size): boolean {
  const [left, top] = [area.x * scale + x, area.y * scale + y];
  return (
    left < canvas.width &&
    top < canvas.height &&
    left + area.width * scale > 0 &&
    top + area.height * scale > 0
  );
}

/** Shows the whole picture if it can then be read, and otherwise `start` near the top. */
export function opening(picture: Size, start: (Point & Size) | undefined, canvas: Size): Camera {
  const whole = fitted(picture, canvas);
  if (!start || whole.scale >= LEGIBLE_SCALE) return whole;
  return panned(centredOn(start, canvas, 2 * LEGIBLE_SCALE), 0, -canvas.height / 3);
}
