import { between } from "../draw/vector";
import { clamp } from "../ui/numbers";
import { offsetIn, pathsIn, placeIn } from "../worker/pool/paths";
import type { Film, Geometry, Path, Vec2 } from "../worker/pool/protocol";
import { type Rotation, turned } from "./rotation";

export interface ShownBall {
  number: number;
  position: Vec2;
  rotation: Rotation;
  /** From 0 on the cloth to 1 out of sight in a pocket. */
  sunk: number;
}

/** The seconds that a ball takes to go out of sight. */
const dropTime = 0.35;

/** Gives the balls of a film at any time, rolled by their spins. */
export class Reel {
  readonly paths: Path[];
  /** Long enough for the last ball to sink. */
  readonly duration: number;
  /** When the last ball was hit or dropped. */
  readonly lastAction: number;
  /** By number, at the end. */
  readonly rotations: Rotation[];
  /** By frame and id. */
  readonly #turns: Rotation[][];
  readonly #drops = new Map<number, { time: number; pocket: Vec2 }>();

  constructor(
    readonly film: Film,
    private readonly numbers: number[],
    { pockets }: Geometry,
    rotations: Rotation[],
  ) {
    const { times, collisions } = film;
    this.#turns = [numbers.map((number) => rotations[number])];
    for (let frame = 0; frame + 1 < times.length; ++frame) {
      this.#turns.push(numbers.map((_, id) => this.#rolled(frame, id, times[frame + 1] - times[frame])));
    }
    this.rotations = rotations.map((old, number) => this.#turns.at(-1)?.[numbers.indexOf(number)] ?? old);
    for (const { kind, ball, other, time } of collisions) {
      if (kind === "pocket") this.#drops.set(ball, { time, pocket: pockets[other].center });
    }
    this.paths = pathsIn(film, numbers);
    this.lastAction = collisions.findLast(({ kind }) => kind === "ball" || kind === "pocket")?.time ?? 0;
    this.duration = Math.max(times[times.length - 1], this.lastAction + dropTime);
  }

  at(time: number): ShownBall[] {
    const { times } = this.film;
    const frame = Math.max(
      times.findLastIndex((each) => each <= time),
      0,
    );
    const next = Math.min(frame + 1, times.length - 1);
    const since = next > frame ? time - times[frame] : 0;
    const share = since && since / (times[next] - times[frame]);
    return this.numbers.map((number, id) => {
      const drop = this.#drops.get(id);
      const sunk = drop ? clamp((time - drop.time) / dropTime, 0, 1) : 0;
      const from = placeIn(this.film, frame, id);
      const position =
        drop && sunk > 0
          ? between(from, drop.pocket, 1 - (1 - sunk) ** 3)
          : between(from, placeIn(this.film, next, id), share);
      return { number, position, rotation: this.#rolled(frame, id, since), sunk };
    });
  }

  #rolled(frame: number, id: number, seconds: number): Rotation {
    const { times, frames } = this.film;
    const [now, next] = [frame, frame + 1].map((each) => offsetIn(this.film, each, id) + 2);
    // The spin halfway: between frames it changes evenly, but for a jump at a collision.
    const share = seconds && seconds / 2 / (times[frame + 1] - times[frame]);
    const [x, y, z] = [0, 1, 2].map(
      (i) => frames[now + i] + (share && share * (frames[next + i] - frames[now + i])),
    );
    return turned(this.#turns[frame][id], x * seconds, y * seconds, z * seconds);
  }
}
