import type { JSX } from "preact";
import { LANGUAGES, language } from "../state/settings";
import { Segmented } from "../ui/controls";

export function LanguageChoice(): JSX.Element {
  return (
    <Segmented
      label="Commands for"
      options={LANGUAGES}
      value={language.value}
      onChange={(to) => (language.value = to)}
    />
  );
}
