import { expect, test } from "@playwright/test";
import { fitted, sees, zoomed } from "../../src/graph/camera";
import { type Arrow, foldArrows } from "../../src/graph/fold";
import { layOut } from "../../src/graph/layout";

/** "12 23" is 1 → 2 and 2 → 3. */
const arrows = (text: string) =>
  text.split(" ").map((pair): Arrow => [Number(pair[0]), Number(pair[1])]);

test("folding keeps the order that hidden actions made", () => {
  expect(foldArrows(arrows("12 23 34"), [1, 4])).toEqual(arrows("14"));
});

test("an arrow that a longer path implies is dropped", () => {
  expect(foldArrows(arrows("12 23 13"), [1, 2, 3])).toEqual(arrows("12 23"));
});

test("a cycle keeps its arrows", () => {
  expect(foldArrows(arrows("12 23 31"), [1, 2, 3])).toEqual(arrows("12 23 31"));
});

test("a layout runs from top to bottom, and no boxes overlap", () => {
  const boxes = [1, 2, 3, 4, 5, 6].map((id) => ({ id, width: 100, height: 40 }));
  const layout = layOut({ boxes, arrows: arrows("12 13 45 96") });
  const at = new Map(layout.boxes.map((box) => [box.id, box]));
  expect([at.size, layout.lines.length]).toEqual([6, 3]);
  for (const { from, to } of layout.lines)
    expect(at.get(from)?.y).toBeLessThan(at.get(to)?.y ?? NaN);
  for (const a of layout.boxes) {
    expect(
      layout.boxes.filter((b) => Math.abs(a.x - b.x) < 100 && Math.abs(a.y - b.y) < 40),
    ).toEqual([a]);
  }
});

test("zooming keeps the point under the pointer in place", () => {
  expect(zoomed({ x: 10, y: 0, scale: 1 }, 2, { x: 110, y: 50 })).toEqual({
    x: -90,
    y: -50,
    scale: 2,
  });
});

test("a fitted camera sees both ends of a wide picture", () => {
  const canvas = { width: 800, height: 600 };
  const camera = fitted({ width: 9000, height: 100 }, canvas);
  for (const x of [0, 8999])
    expect(sees(camera, canvas, { x, y: 0, width: 1, height: 1 })).toBe(true);
});
