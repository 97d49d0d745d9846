// The user's edits, and trials of them.

import type { World } from "../../../bindings/wasm/src/api.js";
import { type Chapter, isSame } from "./chapter.js";
import { apply, ballOf, isRemake } from "./edits.js";
import type { Player } from "./player.js";
import type { Edit, Moment, Refusal } from "./protocol.js";
import { toRefusal } from "./refusal.js";
import { using } from "./using.js";

export class Editor {
  readonly #player: Player;
  /** The world before a slider moved, so that sliding back brings the same balls to the same places. */
  #base: { world: World; chapter?: Chapter } | null = null;
  /** A copy for trials, good while the player stands still. */
  #trial: { world: World; chapter: Chapter; now: Moment } | null = null;

  constructor(player: Player) {
    this.#player = player;
  }

  edit(asked: Edit, gesture: string | undefined): number | null {
    const player = this.#player;
    player.release();
    const { world, chapter } = player;
    const edit = asked.type === "table" ? { ...asked, table: { ...world.table(), ...asked.table } } : asked;
    const earlier = player.amendable(gesture);
    const base = this.#base;
    if (base?.chapter === chapter && earlier?.at(-1)?.type === edit.type) {
      using(base.world.copy(), (remade) => {
        apply(remade, edit);
        using(remade.snapshot(), (snapshot) => world.restore(snapshot));
      });
      player.edited(earlier.with(-1, edit), gesture, true);
      base.chapter = player.chapter;
      return null;
    }

    base?.world.free();
    this.#base = gesture !== undefined && isRemake(edit) ? { world: world.copy() } : null;
    const id = apply(world, edit);
    player.edited([...(earlier ?? []), edit], gesture, earlier !== undefined);
    if (this.#base) this.#base.chapter = player.chapter;
    return id;
  }

  check(edit: Edit): Refusal | null {
    try {
      this.#try(edit);
      return null;
    } catch (error) {
      return toRefusal(error);
    }
  }

  /** The edits of a drag are taken back one by one, which spares a copy of the world for each. */
  #try(edit: Edit): void {
    const { world, chapter, now } = this.#player;
    const kept = this.#trial;
    const isGood = kept?.chapter === chapter && isSame(kept.now, now);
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
