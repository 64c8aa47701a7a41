// What the whole page listens for: dropped and pasted files, and shortcuts.

import { signal } from "@preact/signals";
import { receive, workspace } from "../state/app";
import { pastedFile } from "../state/cib-file";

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
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  receive(file);
}

function onPaste(event: ClipboardEvent): void {
  if (isTaken(event)) return;
  const text = event.clipboardData?.getData("text") ?? "";
  const file = event.clipboardData?.files[0];
  // A stray paste must not replace an open CIB and its scenario.
  const meant = workspace.value ? /<(cib|configuration)\b/.test(text) : text !== "";
  if (file) receive(file);
  else if (meant) receive(pastedFile(text));
}

function onKeyDown(event: KeyboardEvent): void {
  const open = workspace.value;
  if (!open || isTaken(event)) return;
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
    (event.shiftKey ? open.scenario.redo : open.scenario.undo)();
  } else if (event.key === "/") {
    document.querySelector<HTMLElement>("input[type=search]")?.focus();
  } else if (event.key === "Escape") {
    open.selection.value = undefined;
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
