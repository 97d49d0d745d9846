// What the browser sandbox needs beyond the package's own calls. It is left out of the package.

import { call, callForBytes, withScene } from "./native.js";
import type { Collision, CollisionKind } from "./results.js";
import type { Table, Vec2 } from "./scene.js";
import { adopt, type World } from "./world.js";

/** How a body moves on one side of a collision. */
export interface Motion {
  velocity: Vec2;
  /** The signed speed along `Contact.normal`, and along `Contact.tangent`. */
  normal: number;
  tangential: number;
  /** The same parts as vectors. They add up to `velocity`. */
  normalPart: Vec2;
  tangentialPart: Vec2;
  /** Both are 0 for an immovable body. */
  momentum: Vec2;
  energy: number;
}

/** One of the two bodies of a collision. */
export interface Party {
  /** Null for a wall, an obstacle or the piston, whose `position` is the contact point and radius 0. */
  ball: number | null;
  /** On a periodic table, that of the image which touches the first body. */
  position: Vec2;
  radius: number;
  /** Null if immovable: a fixed ball, wall, obstacle or the piston. */
  mass: number | null;
  before: Motion;
  after: Motion;
}

/**
 * A collision taken apart. With u the normal speeds before it and e the restitution, each body leaves at
 * `centerSpeed - e * (u - centerSpeed)` along the normal, and keeps its tangential speed. Friction between
 * bodies on cloth, and the tiny bounces of those that press on each other, depart from this.
 */
export interface Contact extends Collision {
  kind: Exclude<CollisionKind, "pocket">;
  /** The normal, turned a quarter to the left. */
  tangent: Vec2;
  /** The first is always a moving ball, so `ball` and `other` trade places if the lower id is fixed. */
  bodies: [Party, Party];
  /** The one that was used: 1 if `madeElastic`. */
  restitution: number;
  madeElastic: boolean;
  /** The speeds at which the two meet and part along the normal. */
  approach: number;
  separation: number;
  /** (m1 u1 + m2 u2) / (m1 + m2), or u2 if the second body is immovable. */
  centerSpeed: number;
  /** Of the moving balls among the two. */
  momentum: { before: Vec2; after: Vec2 };
  /** after = before - lost + pistonWork */
  energy: { before: number; after: number; lost: number; pistonWork: number };
}

/** Advances through the next collision, and takes it apart. */
export function inspectNextCollision(world: World): Contact | null {
  return call("inspect_next_collision", [world.address]);
}

export function centerOfMass(world: World): Vec2 | null {
  return call("center_of_mass", [world.address]);
}

export function fixedFlags(world: World): Uint8Array {
  return callForBytes("fixed_flags", [world.address]);
}

/** A new world, with stray balls pushed onto the table. Its ids and counts start again, but not its clock. */
export function onOtherTable(world: World, table: Table): World {
  return adopt(withScene({ table }, (text) => call<number>("on_other_table", [world.address], text)));
}

/** A copy with fewer balls, or with more that take after the others. */
export function withCount(world: World, balls: number, shrink: boolean): World {
  return adopt(call("with_count", [world.address, balls, shrink]));
}
