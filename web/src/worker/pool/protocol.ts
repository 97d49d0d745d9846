// The requests of the game of pool. Each brings its position along, so the worker remembers nothing.

import type * as pool from "../../../../bindings/wasm/src/pool-types.js";
import type { Collision, Vec2 } from "../protocol.js";

export type { Geometry, Move, Strength } from "../../../../bindings/wasm/src/pool-types.js";
export type { Vec2 };
export type Stroke = Required<pool.Stroke>;
export type Turn = Omit<pool.Turn, "shot">;

export interface Rules {
  setup: Required<Omit<pool.Setup, "gap">>;
  practice: boolean;
}

/** A game between two shots. Links and the stored game hold it as it is, so no key can ever change. */
export interface Position {
  rules: Rules;
  /** In the order of the numbers, from the cue ball's 0. */
  balls: [number: number, x: number, y: number][];
  status: pool.Status;
  /** How many came before. With the rack's seed, it seeds the computer. */
  shots: number;
}

/** A position, with what it takes to show it. */
export interface View {
  position: Position;
  targets: number[];
  /** Where the cue points at first. */
  angle: number;
  geometry: pool.Geometry;
  radius: number;
  /** `#rrggbb`, by number. */
  colors: string[];
}

/** The numbers that a film has for a ball at a time: x, y, and the x, y and z of its spin. */
export const filmFields = 5;

/** A shot as the engine played it. A ball's id is its index in the position before the shot. */
export interface Film {
  /** Even steps, and the time of every collision. */
  times: number[];
  /** For each time, `filmFields` for each ball. A ball that has dropped stays where it did. */
  frames: Float32Array;
  collisions: Collision[];
}

export interface Played {
  turn: Turn;
  film: Film;
  stateHash: string;
  after: View;
}

export interface Path {
  number: number;
  points: Vec2[];
  /** Whether it ends where the ball stops or drops, or is cut short. */
  end: "rest" | "pocket" | "cut";
}

export interface Guide {
  paths: Path[];
  /** Where the cue ball is as it first meets a ball, and whether the rules allow that ball. */
  ghost: { position: Vec2; fair: boolean } | null;
}

export interface Attempt {
  position: Position;
  move: pool.Move;
}

export interface PoolRequests {
  rack(what: { rules: Rules; breaker: number }): View;
  look(what: { position: Position }): View;
  /** The nearest place to the point that a cue ball in hand may have, if there is one close by. */
  place(what: { position: Position; point: Vec2 }): Vec2 | null;
  /** The paths of all balls to their ends, or only those around the cue ball's first contact. */
  guide(what: Attempt & { whole: boolean }): Guide;
  play(what: Attempt): Played;
  think(what: { position: Position; strength: pool.Strength }): pool.Move;
  link(what: Attempt): string;
  /**
   * `exact` is false if the engine now ends the shot otherwise than the one that made the link. Then `end` is
   * how that one ended it, if the link says.
   */
  openLink(what: { link: string }): Attempt & { exact: boolean; end?: View };
}

export type PoolKind = keyof PoolRequests;
export type PoolArgument<K extends PoolKind> = Parameters<PoolRequests[K]>[0];
export type PoolReply<K extends PoolKind> = ReturnType<PoolRequests[K]>;
