import type { ComponentType } from "preact";
import type { Shortcut } from "./shortcuts";

/** One thing to do on the page, such as the sandbox. The shell shows one mode at a time. */
export interface Mode {
  /** Names the mode's links, as in `#scene=...`, and its stored work. It can never change. */
  key: string;
  title(): string;
  /** The mode's part of the top bar. */
  Bar: ComponentType;
  /** Everything under the top bar. */
  Main: ComponentType;
  /** What the help says above the list of keys. */
  Help: ComponentType;
  shortcuts(): Shortcut[];
  /** Called each time that the mode comes into view. */
  enter(): Promise<void>;
  leave(): void;
  /** Opens the part of a link after the equals sign, or says why not and changes nothing. Settles once it is stored. */
  openLink(payload: string): Promise<void>;
}
