// Bulk reads that only the browser sandbox needs. It is left out of the package.

import { callForBytes } from "./native.js";
import type { World } from "./world.js";

export function fixedFlags(world: World): Uint8Array {
  return callForBytes("fixed_flags", [world.address]);
}

export function spinEnergies(world: World): Float64Array {
  return new Float64Array(callForBytes("spin_energies", [world.address]).buffer);
}
