// Worlds from presets, generators and files, and files from worlds.

import { optional } from "./advance.js";
import { call, callForBytes, callForText, CaromError } from "./native.js";
import type { Boundary, Preset, ReadOptions } from "./scene.js";
import { adopt, type BallHandle, toHandles, type World } from "./world.js";

/** In the order of the C++ enumerators. */
const boundaries: readonly Boundary[] = ["walls", "periodic", "open"];

function boundaryIndex(boundary: Boundary): number {
  if (boundaries.includes(boundary)) return boundaries.indexOf(boundary);
  throw new CaromError(`there is no boundary "${boundary}"; use walls, periodic or open`);
}

export function presets(): Preset[] {
  return call("presets");
}

export function makePreset(name: string): World {
  return adopt(call("preset_world", [], name));
}

/** Discs of diameter 1 and mass 1 at kT = 1 on a square table, with zero total momentum. */
export interface Gas {
  balls?: number;
  /** The share of the table's area that the balls cover. */
  fraction?: number;
  boundary?: Boundary;
  seed?: number;
}

export function makeGas({ balls = 1024, fraction = 0.3, boundary = "walls", seed = 1 }: Gas = {}): World {
  return adopt(call("gas_world", [balls, fraction, boundaryIndex(boundary), seed]));
}

export type Range = readonly [min: number, max: number];

/** Balls to place at random. Radius, mass and speed are drawn evenly from their ranges. */
export interface Scatter {
  balls?: number;
  radius?: Range;
  mass?: Range;
  speed?: Range;
  seed?: number;
}

/** Adds balls at random free places: all of them, or none. */
export function scatter(world: World, request: Scatter = {}): BallHandle[] {
  const { balls = 1, radius = [0.5, 0.5], mass = [1, 1], speed = [0, 1], seed = 1 } = request;
  const ranges = [radius, mass, speed].flatMap(([min, max]) => [min, max]);
  return toHandles(callForBytes("scatter", [world.address, balls, ...ranges, seed]));
}

/**
 * Reads JSON, a .carom checkpoint, CSV, extended XYZ or algs4, recognised by content. `name` stands for the
 * input in messages. Show the notices to your user.
 */
export function readWorld(
  content: string | ArrayBuffer | Uint8Array,
  name: string,
  { tableSize, boundary, separate = false }: ReadOptions = {},
): { world: World; notices: string[] } {
  const encoder = new TextEncoder();
  const head = encoder.encode(`${name.replaceAll("\0", "")}\0`);
  const body = typeof content === "string" ? encoder.encode(content) : new Uint8Array(content);
  const bytes = new Uint8Array(head.length + body.length);
  bytes.set(head);
  bytes.set(body, head.length);

  const [width, height] = tableSize ?? [0, 0];
  const numbers = [!!tableSize, width, height, ...optional(boundary && boundaryIndex(boundary)), separate];
  const { world, notices } = call<{ world: number; notices: string[] }>("read_world", numbers, bytes);
  return { world: adopt(world), notices };
}

/**
 * The first multiple of `every` after `time`, as `carom run --every` counts them: three times 0.1 is 0.3.
 * Null, once the clock cannot tell multiples apart.
 */
export function nextFrameTime(every: number, time: number): number | null {
  return call("next_frame_time", [every, time]);
}

/** The bytes of a .carom file: all that JSON holds, smaller and quicker. */
export function writeCheckpoint(world: World): Uint8Array<ArrayBuffer> {
  return callForBytes("write_checkpoint", [world.address]);
}

/** The whole scene. A world that is read from it goes on bit for bit. */
export function writeJson(world: World): string {
  return callForText("write_json", [world.address]);
}

export interface CsvOptions {
  /** Is told what the text leaves out, such as obstacles. By default that goes to `console.warn`. */
  onNotice?: (notice: string) => void;
}

/** Every field of the balls. */
export function writeCsv(world: World, { onNotice = console.warn }: CsvOptions = {}): string {
  const { text, notices } = call<{ text: string; notices: string[] }>("write_csv", [world.address]);
  for (const notice of notices) onNotice(notice);
  return text;
}
