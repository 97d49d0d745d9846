// Prepares the player's move.

import { effect, signal } from "@preact/signals";
import { latest } from "../ui/latest";
import { clamp, snap } from "../ui/numbers";
import type { Guide, Stroke, Vec2 } from "../worker/pool/protocol";
import { ask } from "./engine";
import { aiming, cueBall, guideLength, inHand, move, placed, stroke, view } from "./state";

/** The tip slips off further from the centre, in radii. */
export const miscueLimit = 0.5;
/** In degrees. */
export const fineTurn = 0.05;

// Power runs from 1 to 100. The speed goes with its square, since most shots are soft.
const softest = 0.2;
const hardest = 12;

export function speedFor(power: number): number {
  return snap(softest + (hardest - softest) * (clamp(Math.round(power), 1, 100) / 100) ** 2, 0.001);
}

export function powerFor(speed: number): number {
  return clamp(Math.round(100 * Math.sqrt(Math.max(0, speed - softest) / (hardest - softest))), 1, 100);
}

export function adjust(change: Partial<Stroke>): void {
  if (aiming.value) stroke.value = { ...stroke.value, ...change };
}

/** From 0 up to 360, in hundredths of a degree. */
export function tidyAngle(angle: number): number {
  return (((Math.round(angle * 100) % 36000) + 36000) % 36000) / 100;
}

export function angleTo([x, y]: Vec2): number {
  const from = cueBall.value;
  return (Math.atan2(y - from[1], x - from[0]) * 180) / Math.PI;
}

export function setAngle(angle: number): void {
  adjust({ angle: tidyAngle(angle) });
}

export function turnBy(degrees: number): void {
  setAngle(stroke.value.angle + degrees);
}

export function setPower(power: number): void {
  adjust({ speed: speedFor(power) });
}

/** Moves the tip, as far as it can go without a miscue. */
export function setTip(side: number, height: number): void {
  const shrink = Math.min(1, miscueLimit / Math.hypot(side, height));
  const tidy = (offset: number): number => Math.trunc(offset * shrink * 100 * (1 + 1e-12)) / 100 || 0;
  adjust({ side: tidy(side), height: tidy(height) });
}

/** The angles to the balls that may be hit first, the nearest ball's first. */
function targetAngles(): number[] {
  const [cueX, cueY] = cueBall.value;
  const distance = ([, x, y]: number[]): number => Math.hypot(x - cueX, y - cueY);
  const targets = view.value?.position.balls.filter(([number]) => view.value?.targets.includes(number)) ?? [];
  return targets.sort((a, b) => distance(a) - distance(b)).map(([, x, y]) => tidyAngle(angleTo([x, y])));
}

export function aimAtNextTarget(): void {
  const angles = [...new Set(targetAngles())];
  if (angles.length > 0) setAngle(angles[(angles.indexOf(stroke.value.angle) + 1) % angles.length]);
}

const placing = latest();

/** Puts a cue ball in hand as near to the point as the rules allow. */
export function placeAt(point: Vec2): Promise<void> {
  return placing(async () => {
    const shown = view.value;
    if (!shown || !inHand.value) return;
    const place = await ask("place", { position: shown.position, point });
    if (place && shown === view.value && inHand.value) placed.value = place;
  });
}

export const guide = signal<Guide | null>(null);
const guiding = latest();

/** Keeps the guide in step with the move. */
export function followAim(): void {
  effect(() => {
    const shown = view.value;
    const wanted = (): boolean => aiming.value && guideLength.value !== "off" && shown === view.value;
    if (!shown || !wanted()) return void (guide.value = null);
    const request = { position: shown.position, move: move.value, whole: guideLength.value === "whole" };
    void guiding(async () => {
      const reply = await ask("guide", request);
      if (wanted()) guide.value = reply ?? null;
    });
  });
}
