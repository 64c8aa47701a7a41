import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { pastedFile } from "../state/cib-file";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

export function PasteButton({ onFile }: { onFile: (file: File) => void }): JSX.Element {
  const [text, setText] = useState<string>();
  const close = (): void => setText(undefined);
  const submit = (event: Event): void => {
    event.preventDefault();
    onFile(pastedFile(text ?? ""));
    close();
  };
  return (
    <>
      <Button onClick={() => setText("")}>Paste text</Button>
      {text !== undefined && (
        <Dialog title="Paste text" wide onClose={close}>
          <form onSubmit={submit}>
            {/* Spell checking can send what is typed, passwords included, to the browser's maker. */}
            <textarea
              aria-label="XML, crm text or pcs commands"
              rows={16}
              required
              spellcheck={false}
              autocomplete="off"
              onInput={(event) => setText(event.currentTarget.value)}
            />
            <footer>
              <Button type="submit" look="primary">
                Open
              </Button>
            </footer>
          </form>
        </Dialog>
      )}
    </>
  );
}
