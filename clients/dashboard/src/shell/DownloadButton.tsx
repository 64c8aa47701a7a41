import { Download, LoaderCircle } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "../api/client";
import { Button } from "../ui/Button";
import { save } from "../ui/save";

interface Props {
  /** Of the file. */
  name: string;
  make: (abort: AbortSignal) => Promise<BlobPart>;
  /** Called without one at each new attempt. */
  onProblem: (problem?: Problem) => void;
  disabled?: boolean;
  children: string;
}

/** Makes a file when it is pressed. The work ends with the button. */
export function DownloadButton({ name, make, onProblem, disabled, children }: Props): JSX.Element {
  const [making, setMaking] = useState(false);
  const [closing] = useState(() => new AbortController());
  useEffect(() => () => closing.abort(), [closing]);
  const start = (): void => {
    setMaking(true);
    onProblem();
    make(closing.signal)
      .then((content) => save(name, content))
      .catch((thrown: unknown) => closing.signal.aborted || onProblem(Problem.from(thrown)))
      .finally(() => setMaking(false));
  };
  return (
    <Button
      icon={making ? LoaderCircle : Download}
      aria-busy={making}
      disabled={disabled}
      onClick={start}
    >
      {children}
    </Button>
  );
}
