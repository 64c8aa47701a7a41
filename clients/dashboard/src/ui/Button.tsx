import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, JSX } from "preact";

type Props = ButtonHTMLAttributes & {
  icon?: LucideIcon;
  look?: "plain" | "primary" | "quiet";
};

export function Button({ icon: Icon, look = "plain", children, ...rest }: Props): JSX.Element {
  return (
    <button type="button" class={`button ${look}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

/** A button without visible words. Its `label` is its tooltip and its accessible name. */
export function IconButton(props: Props & { icon: LucideIcon; label: string }): JSX.Element {
  const { label, ...rest } = props;
  return <Button class="button quiet square" title={label} aria-label={label} {...rest} />;
}

/** Looks like a link, and acts within the page. */
export function Link(props: ButtonHTMLAttributes): JSX.Element {
  return <button type="button" class="link" {...props} />;
}
