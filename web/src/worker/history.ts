// The experiments that undo and redo go through, and the memory that their checkpoints take.

import type { World } from "../../../bindings/wasm/src/api.js";
import { type Chapter, type Checkpoint, isPast, momentOf } from "./chapter.js";
import type { Experiment, Place } from "./experiment.js";
import type { Moment } from "./protocol.js";

const mostCheckpoints = 500;

export class History {
  /** Oldest first, each with the number of its edits that were undone when it was left. */
  readonly #earlier: { experiment: Experiment; undone: number }[] = [];
  /** The next to redo comes last. */
  readonly #later: { experiment: Experiment; undone: number }[] = [];

  /** `budget` is in bytes. The last opening can be undone whatever it takes. */
  constructor(
    readonly budget: number,
    public current: Experiment,
  ) {}

  get canUndo(): boolean {
    return this.current.canUndo || this.#earlier.length > 0;
  }

  get canRedo(): boolean {
    return this.current.undone.length > 0 || this.#later.length > 0;
  }

  open(experiment: Experiment, keepsCurrent: boolean): void {
    this.#dropLater();
    if (keepsCurrent) this.#earlier.push({ experiment: this.current, undone: this.current.undone.length });
    else this.current.free();
    this.current = experiment;
    this.trim(experiment.place.chapter, experiment.place);
  }

  add(chapter: Chapter, replacesLast: boolean): void {
    this.#dropLater();
    this.current.add(chapter, replacesLast);
    this.trim(chapter, chapter.start);
  }

  /** Takes back an edit or, with none left, the opening. */
  undo(): Place {
    if (this.current.canUndo) return this.current.undo();
    const { experiment, undone } = this.#earlier.pop()!;
    this.#later.push({ experiment: this.current, undone });
    return (this.current = experiment).place;
  }

  redo(): Place {
    const next = this.#later.at(-1);
    if (!next || this.current.undone.length > next.undone) return this.current.redo();
    this.#later.pop();
    this.#earlier.push({ experiment: this.current, undone: next.undone });
    return (this.current = next.experiment).place;
  }

  /** Takes note that the world has got this far in the chapter. */
  note(chapter: Chapter, world: World): void {
    const now = momentOf(world);
    if (isPast(now, chapter.reached)) chapter.reached = now;
    chapter.weigh(world);
    if (!chapter.wantsCheckpoint(now)) return;
    chapter.keep(world);
    this.trim(chapter, now);
  }

  /**
   * When one checkpoint a chapter takes most of the budget, old experiments go, which the page has stored, and
   * then the checkpoints of old chapters, which replays make anew. The rest is thinned out.
   */
  trim(current: Chapter, now: Moment): void {
    const experiments = (): Experiment[] => [
      ...[...this.#earlier, ...this.#later].map(({ experiment }) => experiment),
      this.current,
    ];
    let chapters = experiments().flatMap((each) => each.chapters);
    const sum = (of: (chapter: Chapter) => number): number =>
      chapters.reduce((total, one) => total + of(one), 0);
    const excess = (): number =>
      sum(({ bytes, checkpoints }) => (checkpoints.length > 0 ? bytes : 0)) - 0.75 * this.budget;

    while (this.#earlier.length > 1 && excess() > 0) {
      this.#earlier.shift()!.experiment.free();
      chapters = experiments().flatMap((each) => each.chapters);
    }
    let over = excess();
    for (const chapter of chapters) {
      if (over <= 0) break;
      const needed = !chapter.edits || chapter === current || chapter === current.parent;
      if (needed || chapter.checkpoints.length === 0) continue;
      over -= chapter.bytes;
      chapter.forget();
    }
    const isFull = (): boolean =>
      sum(({ bytes, checkpoints }) => bytes * checkpoints.length) > this.budget ||
      sum(({ checkpoints }) => Math.max(checkpoints.length - 1, 0)) > mostCheckpoints;
    while (isFull() && thin(chapters, current, now));
  }

  #dropLater(): void {
    for (const { experiment } of this.#later.splice(0)) experiment.free();
  }
}

/** Drops the checkpoint that leaves the least gap for its distance from now, so the near past stays quick. */
function thin(chapters: Chapter[], current: Chapter, now: Moment): boolean {
  let least: { loss: number; checkpoints: Checkpoint[]; index: number } | undefined;
  let far = 1;
  for (const chapter of chapters) far += chapter.reached.collisions - chapter.start.collisions;
  for (const chapter of chapters) {
    const { checkpoints, reached } = chapter;
    for (let index = 1; index < checkpoints.length; ++index) {
      const gap = (checkpoints.at(index + 1) ?? reached).collisions - checkpoints[index - 1].collisions;
      const distance = chapter === current ? Math.abs(now.collisions - checkpoints[index].collisions) : far;
      const loss = gap / (distance + far / 16);
      if (!least || loss < least.loss) least = { loss, checkpoints, index };
    }
  }
  least?.checkpoints.splice(least.index, 1)[0].free();
  return least !== undefined;
}
