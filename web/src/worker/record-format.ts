// An experiment as plain data. Links, files and stored work hold it, so no key can ever change.

import type { Edit, Scene } from "./protocol.js";

/** Several collisions can share a time, and time passes between them, so it takes both to name a moment. */
export interface Moment {
  time: number;
  collisions: number;
}

export interface Bookmark extends Moment {
  /** An index into `ExperimentRecord.chapters`. */
  chapter: number;
  /** The world stands on the collision of that number, as after a step. */
  contact: boolean;
}

export interface Save extends Moment {
  /** A JSON save or, in the browser's storage, the bytes of a .carom file. */
  scene: Scene | Uint8Array;
}

/** The motion from one edit to the next. */
export interface ChapterRecord {
  /** The index of the earlier chapter that was edited. The first has none. */
  parent?: number;
  start: Moment;
  /** How far it has been played. */
  reached: Moment;
  /** What was done to the parent's world at `start`. Without them, the first save is the world at `start`. */
  edits?: readonly Edit[];
  /** It belongs to the same gesture as the chapter before it. */
  joined?: true;
  /** In order of time. */
  saves: Save[];
}

export interface ExperimentRecord {
  format: "carom-experiment";
  version: number;
  physics_revision: number;
  label: string;
  hold?: number;
  speed: number;
  /** In the order in which they were made. The timeline is the last that is not undone, and its ancestors. */
  chapters: ChapterRecord[];
  shown: Bookmark;
  /** The page's own, in a link or a file. */
  view?: unknown;

  // Only in the browser's storage.
  /** How many of the last chapters are undone. */
  undone?: number;
  /** How many of the first chapters undo leaves alone. By default all. */
  given?: number;
  revision?: string;
  measured?: boolean;
  /** The measurement of the chapter shown: when it began, its world as a .carom file, and its saved meter. */
  gauge?: { from: number; scene: Uint8Array; meter: Uint8Array };
}
