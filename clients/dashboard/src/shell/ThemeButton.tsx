import { Moon, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../ui/Button";

/** The page follows the system's theme until this is pressed. */
export function ThemeButton(): JSX.Element {
  const [dark, setDark] = useState(() => matchMedia("(prefers-color-scheme: dark)").matches);
  const toggle = (): void => {
    document.documentElement.style.colorScheme = dark ? "light" : "dark";
    setDark(!dark);
  };
  return (
    <IconButton
      icon={dark ? Sun : Moon}
      label={dark ? "Light theme" : "Dark theme"}
      onClick={toggle}
    />
  );
}
