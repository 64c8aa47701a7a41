import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { token, tokenWanted } from "../api/client";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

/** Every query reads the token, so a new one asks each of them again. */
export function TokenDialog(): JSX.Element {
  const [typed, setTyped] = useState("");
  const close = (): void => void (tokenWanted.value = false);
  const submit = (event: Event): void => {
    event.preventDefault();
    close();
    token.value = { text: typed.trim() };
  };
  return (
    <Dialog title="This server needs a token" onClose={close}>
      <form onSubmit={submit}>
        {token.value.text && (
          <p class="bad" role="alert">
            That token was refused.
          </p>
        )}
        <label class="field">
          Token
          <input
            type="password"
            required
            pattern="[ -~]+"
            autocomplete="off"
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <p class="muted">It is kept in this tab’s memory only.</p>
        <footer>
          <Button type="submit" look="primary">
            Continue
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
