import { FileCode, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { fileProblem, opening, showScreen } from "../state/app";
import { Button, IconButton } from "../ui/Button";
import { Busy } from "../ui/layout";
import { ProblemNote } from "./Await";
import { ThemeButton } from "./ThemeButton";

function FileProblem(): JSX.Element | null {
  if (!fileProblem.value) return null;
  const { problem, refused } = fileProblem.value;
  return (
    <ProblemNote problem={problem} lead={refused && `${refused.current.file.name} was not opened.`}>
      {refused && <Button onClick={() => showScreen(refused)}>Show the file</Button>}
      <Button onClick={() => (fileProblem.value = undefined)}>Dismiss</Button>
    </ProblemNote>
  );
}

export function TopBar({
  tabs,
  children,
}: {
  tabs?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <>
      <header class="topbar">
        <span class="brand">
          <img src="icon.svg" alt="" />
          <span>Forebeat</span>
        </span>
        {tabs}
        <span class="spacer" />
        {opening.value && <Busy>Opening…</Busy>}
        {children}
        <ThemeButton />
      </header>
      <FileProblem />
    </>
  );
}

/** Names what is open. `noun` is what it is, as in "the CIB". */
export function OpenFile({ name, noun }: { name: string; noun: string }): JSX.Element {
  return (
    <span class="file">
      <FileCode />
      <span class="name" title={name}>
        {name}
      </span>
      <IconButton icon={X} label={`Close ${noun}`} onClick={() => showScreen(undefined)} />
    </span>
  );
}
