import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

interface Props {
  onText: (text: string) => void;
  children: string;
}

export function PasteButton({ onText, children: label }: Props): JSX.Element {
  const [text, setText] = useState<string>();
  const close = (): void => setText(undefined);
  const submit = (event: Event): void => {
    event.preventDefault();
    onText(text ?? "");
    close();
  };
  return (
    <>
      <Button onClick={() => setText("")}>{label}</Button>
      {text !== undefined && (
        <Dialog title={label} wide onClose={close}>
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
