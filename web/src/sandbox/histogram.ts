import type { Curve } from "../worker/protocol";

/**
 * Evens out runs of narrow bins, so that a few balls make a histogram and not a comb. Empty bins fill up the
 * last run, since a narrower one would always hold the fastest ball and stand too tall. They have no theory.
 */
export function coarsened(curve: Curve, balls: number): Curve {
  const run = Math.max(1, Math.round(curve.y.length / Math.max(10, Math.sqrt(balls))));
  const x = Array.from(
    { length: run * Math.ceil(curve.y.length / run) },
    (_, bin) => (2 * bin + 1) * curve.x[0],
  );
  const y = x.map((_, bin) => {
    const first = bin - (bin % run);
    return curve.y.slice(first, first + run).reduce((sum, height) => sum + height) / run;
  });
  return { ...curve, x, y };
}
