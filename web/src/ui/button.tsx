import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./icon";

interface Props {
  label: string;
  onClick: () => unknown;
  icon?: IconName;
  /** Shows the icon alone, with the label as a tip. */
  terse?: boolean;
  look?: "filled" | "primary";
  class?: string;
  id?: string;
  /** The key that does the same. */
  keys?: string;
  pressed?: boolean;
  expanded?: boolean;
  /** Such a button keeps the focus, which one with the attribute `disabled` would drop. */
  disabled?: boolean;
  /** Shown in the place of the label. */
  children?: ComponentChildren;
}

export function Button(props: Props): JSX.Element {
  const { label, icon, terse, look = "", keys, disabled } = props;
  return (
    <button
      type="button"
      id={props.id}
      class={`button ${look} ${terse ? "terse" : ""} ${props.class ?? ""}`}
      aria-label={label}
      aria-pressed={props.pressed}
      aria-expanded={props.expanded}
      aria-disabled={disabled}
      title={keys ? `${label} (${keys})` : terse ? label : undefined}
      onClick={() => disabled || void props.onClick()}
    >
      {icon && <Icon name={icon} />}
      {!terse && (props.children ?? <span>{label}</span>)}
    </button>
  );
}
