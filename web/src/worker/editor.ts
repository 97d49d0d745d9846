// Edits, and trials of them.

import type { BallHandle, World } from "../../../bindings/wasm/src/api.js";
import { onOtherTable, withCount } from "../../../bindings/wasm/src/sandbox.js";
import type { Carried, Chapter, Moment } from "./history.js";
import type { Player } from "./player.js";
import { type Edit, mostBalls, type Refusal } from "./protocol.js";
import { refuse, toRefusal } from "./refusal.js";

export function checkSize(balls: number): void {
  if (balls <= mostBalls) return;
  refuse("too_large", `the page holds ${mostBalls} balls, not ${balls}; use fewer, or the command line`);
}

export function ballOf(world: World, id: number): BallHandle {
  return world.find(id) ?? refuse("gone", `there is no ball ${id} now`);
}

/** These make a new world, and leave the old one as it is. */
type Remake = Extract<Edit, { type: "count" | "table" }>;

function isRemake(edit: Edit): edit is Remake {
  return edit.type === "count" || edit.type === "table";
}

function remake(base: World, current: World, edit: Remake): World {
  if (edit.type === "table") return onOtherTable(base, { ...current.table(), ...edit.table });
  checkSize(edit.balls);
  return withCount(base, edit.balls, edit.shrink ?? false);
}

/** Makes all of the edit or none of it, and gives the id of what it added. */
function apply(world: World, edit: Exclude<Edit, Remake>): number | null {
  switch (edit.type) {
    case "add":
      checkSize(world.size() + 1);
      return world.add(edit.ball).id;
    case "addObstacle":
      return world.addObstacle(edit.obstacle).id;
    case "remove":
      world.remove(ballOf(world, edit.id));
      break;
    case "change":
      world.change(ballOf(world, edit.id), edit.ball);
      break;
    case "removeObstacle": {
      const handle = world.obstacleHandles().find(({ id }) => id === edit.id);
      world.removeObstacle(handle ?? refuse("gone", `there is no obstacle ${edit.id} now`));
      break;
    }
    case "restitution":
      if (edit.of === "balls") world.setRestitution(edit.value);
      else world.setWallRestitution(edit.value);
      break;
    case "reverse":
      world.reverseVelocities();
      break;
  }
  return null;
}

/** The counts of the whole scene so far. */
export function countsOf(world: World, carried: Carried): Carried {
  return {
    collisions: carried.collisions + world.collisions(),
    energyLost: carried.energyLost + world.energyLost(),
    energyAdded: carried.energyAdded + world.energyAdded(),
    pistonWork: carried.pistonWork + world.pistonWork(),
  };
}

export class Editor {
  readonly #player: Player;
  /** The world before a slider moved, so that sliding back brings the same balls to the same places. */
  #base: { world: World; type: Remake["type"]; carried: Carried; chapter: Chapter } | null = null;
  /** A copy for trials, good while the player stands still. */
  #trial: { world: World; chapter: Chapter; now: Moment } | null = null;

  constructor(player: Player) {
    this.#player = player;
  }

  edit(edit: Edit, gesture: string | undefined): number | null {
    const player = this.#player;
    const { world, now, chapter } = player;
    const amends = player.continues(gesture);
    if (!amends || this.#base?.chapter !== chapter || this.#base.type !== edit.type) {
      this.#base?.world.free();
      this.#base = null;
    }
    if (!isRemake(edit)) {
      const id = apply(world, edit);
      player.edited(world, now, gesture, chapter.cause.carried, amends);
      return id;
    }
    const base = this.#base ?? { world, type: edit.type, carried: chapter.cause.carried };
    const made = remake(base.world, world, edit);
    const carried = edit.type === "table" ? countsOf(base.world, base.carried) : base.carried;
    player.edited(made, now, gesture, carried, amends);
    if (base.world !== world) world.free();
    this.#base = { ...base, chapter: player.chapter };
    return null;
  }

  check(edit: Edit): Refusal | null {
    try {
      const { world } = this.#player;
      if (isRemake(edit)) remake(world, world, edit).free();
      else this.#try(edit);
      return null;
    } catch (error) {
      return toRefusal(error);
    }
  }

  /** The edits of a drag are taken back one by one, which spares a copy of the world for each. */
  #try(edit: Exclude<Edit, Remake>): void {
    const { world, chapter, now } = this.#player;
    const kept = this.#trial;
    const isGood =
      kept?.chapter === chapter && kept.now.time === now.time && kept.now.collisions === now.collisions;
    if (!isGood) kept?.world.free();
    const trial = isGood ? kept.world : world.copy();
    this.#trial = { world: trial, chapter, now };

    const id = apply(trial, edit);
    if (edit.type === "add" && id !== null) apply(trial, { type: "remove", id });
    else if (edit.type === "addObstacle" && id !== null) apply(trial, { type: "removeObstacle", id });
    else if (edit.type === "change") trial.change(ballOf(trial, edit.id), world.ball(ballOf(world, edit.id)));
    else {
      trial.free();
      this.#trial = null;
    }
  }
}
