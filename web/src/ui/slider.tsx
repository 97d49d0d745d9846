import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  value: number;
  max: number;
  step: number;
  /** The value in words, where the number alone would mislead. */
  text?: string;
  /** `gesture` is the same for all values of one drag. The thumb stays put until the promise settles. */
  onSlide: (value: number, gesture: string) => Promise<unknown>;
  /** Called as a drag begins. What it gives is called once the drag is done. */
  onGrab?: () => () => unknown;
}

let gestures = 0;

export function newGesture(): string {
  return String(gestures++);
}

export function Slider({ label, value, max, step, text, onSlide, onGrab }: Props): JSX.Element {
  const [held, setHeld] = useState<number>();
  const drag = useRef<{ gesture?: string; last?: Promise<unknown>; letGo?: () => unknown }>({}).current;
  const shown = held ?? value;
  const release = (): void => {
    drag.gesture = undefined;
    const { last } = drag;
    void last?.then(() => {
      if (last !== drag.last || drag.gesture !== undefined) return;
      setHeld(undefined);
      drag.letGo?.();
      drag.letGo = undefined;
    });
  };
  return (
    <input
      type="range"
      class="slider"
      aria-label={label}
      aria-valuetext={text}
      style={{ "--share": shown / max }}
      min={0}
      max={max}
      step={step}
      value={shown}
      onInput={({ currentTarget }) => {
        setHeld(currentTarget.valueAsNumber);
        drag.letGo ??= onGrab?.();
        drag.last = onSlide(currentTarget.valueAsNumber, (drag.gesture ??= newGesture()));
      }}
      onChange={release}
      onPointerUp={release}
    />
  );
}
