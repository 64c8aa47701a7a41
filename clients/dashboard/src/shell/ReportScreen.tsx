import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../api/client";
import type { Query } from "../state/query";
import { Button } from "../ui/Button";
import { Busy } from "../ui/layout";
import { ProblemNote } from "./Await";
import { DownloadButton } from "./DownloadButton";
import { OpenFile, TopBar } from "./TopBar";

interface Props<T> {
  name: string;
  /** As in "the audit". */
  noun: string;
  query: Query<T | undefined>;
  /** Puts a part of the answer into words. */
  progress: (part?: T) => string;
  download: { label: string; name: string; make: (abort: AbortSignal) => Promise<Blob> };
  children: (answer: T) => ComponentChildren;
}

/** A screen that shows one long answer about many files. */
export function ReportScreen<T>(props: Props<T>): JSX.Element {
  const { name, noun, query, progress, download, children } = props;
  const { value, problem, busy } = query.answer;
  const [downloadProblem, setDownloadProblem] = useState<Problem>();
  const answer = busy || problem ? undefined : value;
  return (
    <>
      <TopBar>
        <OpenFile name={name} noun={noun} />
        <DownloadButton
          name={download.name}
          make={download.make}
          onProblem={setDownloadProblem}
          disabled={!answer}
        >
          {download.label}
        </DownloadButton>
      </TopBar>
      {downloadProblem && <ProblemNote problem={downloadProblem} />}
      <main class="main">
        {problem && (
          <ProblemNote problem={problem}>
            <Button onClick={query.retry}>Try again</Button>
          </ProblemNote>
        )}
        {busy && <Busy>{progress(value)}</Busy>}
        {answer && children(answer)}
      </main>
    </>
  );
}
