import type { Signal } from "@preact/signals";
import { Search } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { Button } from "./Button";

interface SearchProps {
  label: string;
  text: Signal<string>;
  /** Called on Enter with 1, and on Shift+Enter with -1. */
  onStep?: (direction: number) => void;
}

export function SearchBox({ label, text, onStep }: SearchProps): JSX.Element {
  return (
    <label class="search">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellcheck={false}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && onStep?.(event.shiftKey ? -1 : 1)}
      />
    </label>
  );
}

export function Checkbox({ label, on }: { label: string; on: Signal<boolean> }): JSX.Element {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={on.value} onChange={() => (on.value = !on.value)} />
      {label}
    </label>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange: (value: T) => void;
}

/** One of a few options, all in view. */
export function Segmented<T>({ label, options, value, onChange }: ChoiceProps<T>): JSX.Element {
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {options.map(([option, words]) => (
        <label key={words}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {words}
        </label>
      ))}
    </div>
  );
}

/** One of many options. */
export function Select<T>({ label, options, value, onChange }: ChoiceProps<T>): JSX.Element {
  const choose = (index: number): void => {
    const option = options[index];
    if (option) onChange(option[0]);
  };
  return (
    <select aria-label={label} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
      {options.map(([option, words]) => (
        <option key={words} selected={option === value}>
          {words}
        </option>
      ))}
    </select>
  );
}

interface FileProps {
  /** It is given at least one. */
  onFiles: (files: [File, ...File[]]) => void;
  multiple?: boolean;
  /** The user chooses a folder, and so all the files below it. */
  folder?: boolean;
  look?: "plain" | "primary";
  children: ComponentChildren;
}

export function FileButton({ onFiles, multiple, folder, look, children }: FileProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = (field: HTMLInputElement): void => {
    const [first, ...rest] = field.files ?? [];
    if (first) onFiles([first, ...rest]);
    field.value = ""; // Or choosing the same file again would do nothing.
  };
  return (
    <>
      <Button look={look} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        {...(folder && { webkitdirectory: true })}
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}
