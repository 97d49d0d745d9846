// Edits of a whole world that have to find room for its balls.

import { call, withPart, withScene } from "./native.js";
import type { NewBall, Scene } from "./scene.js";
import type { World } from "./world.js";

export interface BallCount {
  balls: number;
  /** Lets all moving balls shrink by one factor, to cover at most 0.4 of the table and to find room. */
  shrink?: boolean;
  /** The balls to copy. By default the world's own moving ones. */
  like?: readonly NewBall[];
  seed?: number;
}

/** Removes the newest balls, or adds copies where their originals could reach: all of them, or none. */
export function setBallCount(world: World, { balls, shrink = false, like = [], seed = 1 }: BallCount): void {
  withPart({ balls: like }, (text) => call("set_ball_count", [world.address, balls, shrink, seed], text));
}

/** Gives the world another size or boundary, and pushes balls into place. Ids and counts go on. */
export function setTable(world: World, table: Scene["table"]): void {
  withScene({ table }, (text) => call("set_table", [world.address], text));
}
