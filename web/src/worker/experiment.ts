// A scene that was opened, and all that has been done to it since.

import { randomName } from "../ui/random-name.js";
import type { Chapter } from "./chapter.js";
import type { Labelled, Moment } from "./protocol.js";

/** Where the player stands. */
export interface Place extends Moment {
  chapter: Chapter;
  /** It has stepped onto the collision of that number. */
  contact: boolean;
}

/**
 * The chapters form a tree: an edit in the past starts a branch. The timeline is the branch of the latest
 * edit, so undoing that edit brings back the branch that it cut off.
 */
export class Experiment {
  readonly key: string;
  readonly label: string;
  readonly hold: number | undefined;
  /** Simulated time a second. */
  speed = 1;
  /** Pressure and speeds are measured, also while nobody reads them. */
  measured = false;
  /** Changes with the chapters. */
  revision = randomName();
  /** The revision is not the one that it was opened with. */
  edited = false;
  /** Of the latest edit, while more may follow. */
  gesture: string | undefined;
  /** Where it was left, or is to be taken up. */
  place: Place;
  #timeline: Chapter[] = [];

  constructor(
    { key = "", label = "", hold }: Labelled,
    /** In the order in which they were made. */
    readonly done: Chapter[],
    /** The next to redo comes last. */
    readonly undone: Chapter[] = [],
    /** How many of `done` it came with. Undo does not take those back one by one. */
    readonly given = done.length,
  ) {
    this.key = key;
    this.label = label;
    this.hold = hold;
    this.place = { ...this.last.start, chapter: this.last, contact: false };
    this.#trace();
  }

  get last(): Chapter {
    return this.done[this.done.length - 1];
  }

  get timeline(): readonly Chapter[] {
    return this.#timeline;
  }

  /** In the order in which they were made. */
  get chapters(): Chapter[] {
    return [...this.done, ...this.undone.toReversed()];
  }

  get canUndo(): boolean {
    return this.done.length > this.given;
  }

  after(chapter: Chapter): Chapter | undefined {
    return this.#timeline.at(chapter.depth + 1);
  }

  /** The next edit or, in the last chapter, the furthest moment so far. */
  endOf(chapter: Chapter): Moment {
    return this.after(chapter)?.start ?? chapter.reached;
  }

  /** The time at which playing pauses by itself, unless an edit since the start has made another run of it. */
  holdsAt(): number | undefined {
    const from = this.#timeline[0].start.time;
    return this.#timeline.some(({ start, joined }) => !joined && start.time > from) ? undefined : this.hold;
  }

  /** Makes the chapter the last, after the one that is or in its place. */
  add(chapter: Chapter, replacesLast: boolean): void {
    for (const dropped of this.undone.splice(0)) dropped.forget();
    if (replacesLast) this.done.pop()?.forget();
    this.done.push(chapter);
    this.#changed();
  }

  /** Takes back the last edit or gesture, and gives the place at which it was made. */
  undo(): Place {
    let chapter: Chapter;
    do this.undone.push((chapter = this.done.pop()!));
    while (chapter.joined && this.canUndo);
    this.#changed();
    return { ...chapter.start, chapter: chapter.parent!, contact: false };
  }

  redo(): Place {
    do this.done.push(this.undone.pop()!);
    while (this.undone.at(-1)?.joined);
    this.#changed();
    return { ...this.last.start, chapter: this.last, contact: false };
  }

  free(): void {
    for (const chapter of this.chapters) chapter.forget();
  }

  #changed(): void {
    this.revision = randomName();
    this.edited = true;
    this.gesture = undefined;
    this.#trace();
  }

  #trace(): void {
    const branch: Chapter[] = [];
    for (let chapter: Chapter | undefined = this.last; chapter; chapter = chapter.parent)
      branch.push(chapter);
    this.#timeline = branch.reverse();
  }
}
