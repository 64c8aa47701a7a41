// What fills the page, and the browser's Back and Forward. The browser is given only a key for each
// stop, so that nothing of a CIB reaches its history.

import { batch, effect, signal } from "@preact/signals";
import type { Fleet } from "../fleet/state";
import type { Timeline } from "../timeline/state";
import type { View, Workspace } from "./workspace";

export type Screen = Workspace | Timeline | Fleet;

/** Without one, the start page shows. */
export const screen = signal<Screen | undefined>(undefined);

/** Back keeps this many screens in memory. Beyond them it leads to the start page. */
const MOST_SCREENS = 10;

interface Stop {
  key: number;
  screen?: Screen;
  view?: View;
}

let stops: Stop[] = [];

function workspaceOf(shown: Screen | undefined): Workspace | undefined {
  return shown?.kind === "workspace" ? shown : undefined;
}

export function openWorkspace(): Workspace | undefined {
  return workspaceOf(screen.value);
}

/** The work on a screen rests while another shows. */
export function show(next: Screen | undefined): void {
  const previous = screen.peek();
  if (next === previous) return;
  batch(() => {
    for (const query of previous?.queries ?? []) query.cancel();
    for (const query of next?.queries ?? []) query.resume();
    screen.value = next;
  });
}

function placeInStops(): number {
  return stops.findIndex(({ key }) => key === history.state);
}

function record(): void {
  const stop = { key: Math.random(), screen: screen.value, view: openWorkspace()?.view.value };
  const at = placeInStops();
  const { screen: was, view } = stops[at] ?? {};
  if (stops.length > 0 && was === stop.screen && view === stop.view) return;
  history[stops.length > 0 ? "pushState" : "replaceState"](stop.key, "");
  stops = [...stops.slice(0, at + 1), stop];
  while (new Set(stops.flatMap((one) => one.screen ?? [])).size > MOST_SCREENS) stops.shift();
}

function onPopState(): void {
  const { screen: shown, view } = stops[placeInStops()] ?? {};
  const workspace = workspaceOf(shown);
  batch(() => {
    if (workspace && view) workspace.view.value = view;
    show(shown);
  });
}

/** A scenario exists only in this tab, so the browser asks before it is left behind. */
function onBeforeUnload(event: Event): void {
  if (stops.some((stop) => workspaceOf(stop.screen)?.scenario.value.length)) event.preventDefault();
}

export function followHistory(): void {
  effect(record);
  addEventListener("popstate", onPopState);
  addEventListener("beforeunload", onBeforeUnload);
}
