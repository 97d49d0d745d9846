// The motion of a world from one edit to the next.

import { readWorld, type Snapshot, World, writeCheckpoint } from "../../../bindings/wasm/src/api.js";
import type { Edit, Moment } from "./protocol.js";
import { using } from "./using.js";

export function momentOf(world: World): Moment {
  return { time: world.time(), collisions: world.collisions() };
}

export function isPast(one: Moment, other: Moment): boolean {
  return one.time > other.time || one.collisions > other.collisions;
}

export function isSame(one: Moment, other: Moment): boolean {
  return one.time === other.time && one.collisions === other.collisions;
}

/** Something to restore a snapshot into. */
export function blankWorld(): World {
  return new World({ table: { width: 1, height: 1 } });
}

/** The world at one moment: a snapshot, the bytes of a .carom file, or both. Each is made from the other. */
export class Checkpoint implements Moment {
  readonly time: number;
  readonly collisions: number;
  #snapshot: Snapshot | undefined;
  #saved: Uint8Array | undefined;

  constructor({ time, collisions }: Moment, state: Snapshot | Uint8Array) {
    this.time = time;
    this.collisions = collisions;
    if (state instanceof Uint8Array) this.#saved = state;
    else this.#snapshot = state;
  }

  static of(world: World): Checkpoint {
    return new Checkpoint(momentOf(world), world.snapshot());
  }

  restore(world: World): void {
    this.#snapshot ??= using(readWorld(this.#saved!, "experiment").world, (read) => read.snapshot());
    world.restore(this.#snapshot);
  }

  /** Lends a world in this state. */
  read<Result>(use: (world: World) => Result): Result {
    return using(blankWorld(), (world) => {
      this.restore(world);
      return use(world);
    });
  }

  saved(): Uint8Array {
    return (this.#saved ??= this.read(writeCheckpoint));
  }

  free(): void {
    this.#snapshot?.free();
  }
}

export class Chapter {
  /** In order. They only shorten replays, but for the first one of a chapter with no `edits`. */
  readonly checkpoints: Checkpoint[] = [];
  /** Its place on the timeline. */
  readonly depth: number;
  /** The furthest moment so far, whether or not a later edit has cut the chapter short. */
  reached: Moment;
  /** Of one snapshot, on the high side. 0 until the chapter has been on the table. */
  bytes = 0;
  /** Under gravity balls form heaps, in which each collision stands for much more work. */
  #heaps = false;

  constructor(
    /** The chapter that was edited. An experiment's first has none. */
    readonly parent: Chapter | undefined,
    readonly start: Moment,
    /** What makes this chapter's world of its parent's, at `start`. */
    readonly edits: readonly Edit[] | undefined,
    /** It was made by the same gesture as the chapter before it, and is undone with that. */
    readonly joined = false,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
    this.reached = start;
  }

  /** The collisions between checkpoints that make the cost of taking one small. */
  get spacing(): number {
    return (this.#heaps ? 500 : 10_000) + this.bytes / 100;
  }

  /** The latest checkpoint that is not past the moment. */
  before(moment: Moment): Checkpoint | undefined {
    return (
      this.checkpoints.findLast((one) => !isPast(one, moment)) ??
      (this.edits ? undefined : this.checkpoints[0])
    );
  }

  weigh(world: World): void {
    if (this.bytes > 0) return;
    const pieces = world.obstacles().reduce((sum, one) => sum + ("points" in one ? one.points.length : 1), 0);
    this.bytes = 4096 + 160 * world.size() + 512 * pieces;
    this.#heaps = world.gravity().some(Boolean);
  }

  /** Takes a checkpoint of a world that is in this chapter. */
  keep(world: World): Checkpoint {
    const checkpoint = Checkpoint.of(world);
    this.weigh(world);
    this.checkpoints.splice(
      this.checkpoints.findLastIndex((one) => !isPast(one, checkpoint)) + 1,
      0,
      checkpoint,
    );
    return checkpoint;
  }

  /** Whether no checkpoint is near the moment. */
  wantsCheckpoint(now: Moment): boolean {
    const after = this.checkpoints.find((one) => isPast(one, now));
    return (
      now.collisions - (this.before(now) ?? this.start).collisions >= this.spacing &&
      !(after && after.collisions - now.collisions < this.spacing / 2)
    );
  }

  forget(): void {
    for (const checkpoint of this.checkpoints.splice(0)) checkpoint.free();
  }
}
