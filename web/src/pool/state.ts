import { computed, signal } from "@preact/signals";
import { reducedMotion } from "../shell/media";
import type { Keeping } from "../shell/shelf";
import { flag, setting } from "../shell/storage";
import type { Attempt, Move, Played, Position, Strength, Stroke, Vec2, View } from "../worker/pool/protocol";
import type { Reel } from "./reel";

/** A position that was on the table, and the move that was made from it. */
export interface Visit {
  position: Position;
  /** The computer, as player 1; null for a second person. */
  opponent: Strength | null;
  /** None for the present, and for where a game was left for another. */
  move?: Move;
  /** The same object for all visits of a game. It is not stored. */
  game: Keeping;
}

/** A move that has been played. */
export interface Take extends Attempt, Played {
  reel: Reel;
}

/** What undo goes back through, the earlier games of this visit included. It ends with the present. */
export const visits = signal<Visit[]>([]);
/** The position that is shown. While the balls roll, it is the one that they left. */
export const view = signal<View | null>(null);
/** The move that led to it. */
export const last = signal<Take | null>(null);
export const phase = signal<"waiting" | "aiming" | "thinking" | "rolling" | "replaying" | "over">("waiting");

export const plainStroke: Stroke = { speed: 2.5, angle: 0, side: 0, height: 0, elevation: 0 };

// The move that is being prepared.
export const stroke = signal(plainStroke);
export const placed = signal<Vec2 | undefined>(undefined);
export const pushOut = signal(false);

export const guideLength = setting<"off" | "short" | "whole">("pool.guide", "short", [
  "off",
  "short",
  "whole",
]);
export const animated = flag("pool.animated", !reducedMotion.peek());

export const aiming = computed(() => phase.value === "aiming");
export const inHand = computed(() => aiming.value && view.value?.position.status.hand !== "none");
export const opponent = computed(() => visits.value.at(-1)?.opponent ?? null);
export const move = computed<Move>(() => ({
  stroke: stroke.value,
  place: placed.value,
  pushOut: pushOut.value,
}));
export const cueBall = computed<Vec2>(() => {
  const [, x, y] = view.value?.position.balls[0] ?? [0, 0, 0];
  return placed.value ?? [x, y];
});

export function isComputers({ position: { status }, opponent }: Visit): boolean {
  return opponent !== null && status.player === 1 && status.winner === null;
}
