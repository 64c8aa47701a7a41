import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { IconButton } from "./Button";

/** Lines for a shell, with a button that copies them. */
export function Command({ name, text }: { name: string; text: string }): JSX.Element {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = (): void => {
    if (code.current) getSelection()?.selectAllChildren(code.current);
    // Unlike navigator.clipboard, this also works on a page served over plain HTTP.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (document.execCommand("copy")) setCopied(text);
  };
  return (
    <div class="command" role="group" aria-label={`${name} command`}>
      <code ref={code}>{text}</code>
      <IconButton
        icon={copied === text ? Check : Copy}
        label={copied === text ? "Copied" : `Copy the ${name} command`}
        onClick={copy}
      />
    </div>
  );
}
