// What the whole page listens for: dropped and pasted files, and shortcuts.

import { signal } from "@preact/signals";
import { languageOf } from "../scenario/verbs";
import { receive, receiveLater } from "../state/app";
import { pastedFile } from "../state/cib-file";
import { droppedFiles } from "../state/delivery";
import { openWorkspace } from "../state/navigation";
import type { Workspace } from "../state/workspace";

/** Whether a file is being dragged over the page. */
export const dragging = signal(false);

/** Keys and pastes in a text field or a dialog are that element's business. */
function isTaken({ target }: Event): boolean {
  const selector = "dialog, textarea, input:not([type=radio], [type=checkbox])";
  return target instanceof Element && target.closest(selector) !== null;
}

function onDragOver(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  dragging.value = true;
}

function onDrop(event: DragEvent): void {
  dragging.value = false;
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  receiveLater(droppedFiles(event.dataTransfer));
}

function onPaste(event: ClipboardEvent): void {
  if (isTaken(event)) return;
  const text = event.clipboardData?.getData("text") ?? "";
  const files = [...(event.clipboardData?.files ?? [])];
  const open = openWorkspace();
  const verb = languageOf(text);
  // A stray paste must not replace an open CIB, and commands are taken as a change to it.
  const isCib = open ? /<(cib|configuration)\b/.test(text) : text !== "";
  if (files.length > 0) receive(files);
  else if (open && verb) open.draft.value = { verb, values: {}, typed: { text } };
  else if (isCib) receive([pastedFile(text)]);
  else return;
  event.preventDefault();
}

/** Says whether an action's card was open. */
function closeAction({ view, graph }: Workspace): boolean {
  if (view.value !== "graph" || !graph.selected.value) return false;
  graph.chosen.value = undefined;
  return true;
}

function onKeyDown(event: KeyboardEvent): void {
  const open = openWorkspace();
  // Enter in the search box opens an action, so Escape there closes it.
  const { target } = event;
  const isSearch = target instanceof HTMLInputElement && target.type === "search";
  if (open && event.key === "Escape" && isSearch && closeAction(open)) event.preventDefault();
  if (!open || isTaken(event)) return;
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
    (event.shiftKey ? open.scenario.redo : open.scenario.undo)();
  } else if (event.key === "/") {
    document.querySelector<HTMLElement>("input[type=search]")?.focus();
  } else if (event.key === "Escape") {
    if (!closeAction(open)) open.selection.value = undefined;
  } else {
    return;
  }
  event.preventDefault();
}

export function listen(): void {
  addEventListener("dragover", onDragOver);
  addEventListener("dragleave", (event) => (dragging.value = event.relatedTarget !== null));
  addEventListener("drop", onDrop);
  addEventListener("paste", onPaste);
  addEventListener("keydown", onKeyDown);
}
