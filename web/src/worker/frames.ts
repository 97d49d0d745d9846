// What the page sees of a world.

import { centerOfMass, type World } from "../../../bindings/wasm/src/api.js";
import { fixedFlags, spinEnergies } from "../../../bindings/wasm/src/sandbox.js";
import type { Experiment } from "./experiment.js";
import { type Frame, mostBallsForCenter, type Setup, type Still, type Totals } from "./protocol.js";

export function setupOf(world: World): Setup {
  const handles = world.obstacleHandles();
  return {
    table: world.table(),
    restitution: world.restitution(),
    wallRestitution: world.wallRestitution(),
    gravity: world.gravity(),
    cloth: world.cloth(),
    pockets: world.pockets(),
    obstacles: world.obstacles().map((obstacle, i) => ({ ...obstacle, id: handles[i].id })),
    ids: world.ids(),
    radii: world.radii(),
    masses: world.masses(),
    fixed: fixedFlags(world),
    colors: world.colors(),
  };
}

export function motionOf(world: World): Omit<Still, "setup"> {
  const onCloth = world.cloth() !== null;
  return {
    time: world.time(),
    positions: world.positions(),
    velocities: world.velocities(),
    spins: onCloth ? world.spins() : null,
    spinEnergies: onCloth ? spinEnergies(world) : null,
    piston: world.piston(),
  };
}

export function totalsOf(world: World): Totals {
  return {
    collisions: world.collisions(),
    energyLost: world.energyLost() - world.energyAdded(),
    pistonWork: world.pistonWork(),
    energy: world.energy(),
    potentialEnergy: world.potentialEnergy(),
    momentum: world.momentum(),
    temperature: world.temperature(),
    centerOfMass: world.size() <= mostBallsForCenter ? centerOfMass(world) : null,
  };
}

/** A gesture gets one mark. */
export function timelineOf({ timeline, last }: Experiment): Frame["timeline"] {
  return {
    start: timeline[0].start.time,
    end: last.reached.time,
    edits: timeline.filter(({ parent, joined }) => parent && !joined).map(({ start }) => start.time),
  };
}

/** 1 if a typical ball then crosses the view within a minute, but not in a flash; else a power of ten. */
export function suitableSpeed(world: World): number {
  const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);
  const { width, height } = world.table();
  const side = Math.max(width, height);
  const speed = Math.sqrt(sum(world.velocities().map((part) => part * part)) / world.size());
  // Among many small balls, the eye follows a part of the table.
  const view = Math.min(side, Math.max((100 * sum(world.radii())) / world.size(), side / 10));
  const crossing = view / speed;
  if (!Number.isFinite(crossing) || (crossing >= 0.25 && crossing <= 60)) return 1;
  return 10 ** Math.round(Math.log10(crossing / 8));
}

/** The buffers of a reply's typed arrays, which can be handed over instead of copied. */
export function buffersOf(reply: unknown): ArrayBuffer[] {
  const { setup } = (reply ?? {}) as { setup?: Setup | null };
  if (setup === undefined) return [];
  const members = Object.values<unknown>({ ...(reply as Still), ...setup });
  return members.filter((member) => ArrayBuffer.isView(member)).map(({ buffer }) => buffer as ArrayBuffer);
}
