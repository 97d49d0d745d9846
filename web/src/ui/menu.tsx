import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { Icon, type IconName } from "./icon";

interface Props {
  label: string;
  icon: IconName;
  terse?: boolean;
  children: ComponentChildren;
}

/** A button that drops a list of buttons. The browser closes it on Escape and on a click elsewhere. */
export function Menu({ label, icon, terse, children }: Props): JSX.Element {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const place = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    const { bottom, right } = currentTarget.getBoundingClientRect();
    list.current?.style.setProperty("inset", `${bottom + 4}px ${innerWidth - right}px auto auto`);
  };
  return (
    <>
      <button
        type="button"
        class={`button ${terse ? "terse" : ""}`}
        aria-label={label}
        title={terse ? label : undefined}
        popovertarget={id}
        onClick={place}
      >
        <Icon name={icon} />
        {!terse && <span>{label}</span>}
      </button>
      <div id={id} ref={list} class="menu" popover="auto" onClick={() => list.current?.hidePopover()}>
        {children}
      </div>
    </>
  );
}
