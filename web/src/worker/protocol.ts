// What the page and the worker say to each other. The page uses it through client.ts.

import type { Collision, Curve, Measurements, StopReason } from "../../../bindings/wasm/src/results.js";
import type { Contact } from "../../../bindings/wasm/src/sandbox.js";
import type {
  Ball,
  Cloth,
  NewBall,
  Obstacle,
  Piston,
  Pocket,
  Preset,
  ReadOptions,
  Scene,
  Table,
  Vec2,
} from "../../../bindings/wasm/src/scene.js";
import type { PoolKind } from "./pool/protocol.js";

export type * from "../../../bindings/wasm/src/results.js";
export type { Contact, Motion, Party } from "../../../bindings/wasm/src/sandbox.js";
export type * from "../../../bindings/wasm/src/scene.js";

/** The most that the page holds. */
export const mostBalls = 250_000;
/** With more, finding the centre of mass would take much of each frame. */
export const mostBallsForCenter = 20_000;

/** Why a request was refused. The scene is then as it was. */
export type Reason =
  | "overlap" // A ball would overlap a ball or an obstacle.
  | "off_table" // A ball would be in or beyond a wall or the piston.
  | "no_room" // That many balls do not fit, or not on that table.
  | "gone" // No ball or obstacle has that id now.
  | "value" // A number out of range, or the like: the message says which.
  | "needs_table" // The file does not give the table's size: open it again with `tableSize`.
  | "needs_separate" // The file has overlapping or stray balls: open it again with `separate`.
  | "bad_file"
  | "bad_link" // Cut short or altered.
  | "newer_link" // Made by a later version.
  | "too_large" // More balls than the page holds, or than a link does.
  | "internal";

export interface Refusal {
  reason: Reason;
  /** In English. It may quote a file, so show it as text. */
  message: string;
}

/** Balls and obstacles are named by their ids. */
export type Edit =
  | { type: "add"; ball: NewBall }
  | { type: "remove"; id: number }
  /** What is left out stays; `undefined` clears a colour, species or restitution. */
  | { type: "change"; id: number; ball: Partial<Ball> }
  /**
   * Removes the newest balls, or scatters more that take after those on the table. With `shrink`, all moving
   * balls get smaller if they would otherwise cover more than 0.4 of the table.
   */
  | { type: "count"; balls: number; shrink?: boolean }
  | { type: "addObstacle"; obstacle: Obstacle }
  | { type: "removeObstacle"; id: number }
  | { type: "restitution"; of: "balls" | "walls"; value: number }
  /** Pushes stray balls onto the new table. All ids count from 0 again. */
  | { type: "table"; table: Partial<Table> }
  | { type: "reverse" };

/** All that only an edit or a pocket changes. The arrays are in the order of the ids, as are a frame's. */
export interface Setup {
  table: Table;
  restitution: number;
  wallRestitution: number;
  gravity: Vec2;
  cloth: Cloth | null;
  pockets: Pocket[];
  obstacles: (Obstacle & { id: number })[];
  /** Ascending. */
  ids: Uint32Array;
  radii: Float64Array;
  masses: Float64Array;
  /** 1 for a fixed ball. */
  fixed: Uint8Array;
  /** Red, green, blue and alpha for each ball. Alpha is 0 if it has no colour, and the page chooses. */
  colors: Uint8Array;
}

export interface Totals {
  /** Ball and wall collisions since the scene began. */
  collisions: number;
  /** Kinetic and potential. Between edits, `energy + energyLost - energyAdded - pistonWork` stays the same. */
  energy: number;
  potentialEnergy: number;
  energyAdded: number;
  energyLost: number;
  pistonWork: number;
  momentum: Vec2;
  /** kT. */
  temperature: number;
  /** Of the moving balls; null if there is none, and beyond `mostBallsForCenter`. */
  centerOfMass: Vec2 | null;
}

/** The table at one moment. */
export interface Still {
  time: number;
  setup: Setup;
  /** x and y for each ball. */
  positions: Float64Array;
  velocities: Float64Array;
  piston: Piston | null;
}

export interface Frame extends Still {
  /** The one that the scene was opened with. */
  label: string;
  /** `setup` is another object than in the frame before. */
  setupChanged: boolean;
  /** This frame does not follow from the one before by motion alone, so trails start afresh. */
  jumped: boolean;
  totals: Totals;
  /**
   * Those since the frame before, in order; none with more than 5,000 balls, and at most the first 2,000. A
   * trail's corner is at `point - normal * radius` for `ball`, and `point + normal * radius` for `other`.
   */
  collisions: Collision[];
  /** Set while the world stands on the collision that a step led to. Velocities are those after it. */
  contact: Contact | null;
  playing: boolean;
  /** Simulated time a second, as asked for. */
  speed: number;
  /** The share of `speed` that is reached: below 1 in a heavy scene. */
  pace: number;
  /** Why playing stopped by itself, with the ids of the balls of a jam. */
  stopped: { reason: StopReason; balls: number[] } | null;
  /** The times that `seek` reaches, and those of the edits between them. */
  timeline: { start: number; end: number; edits: number[] };
  canUndo: boolean;
  canRedo: boolean;
}

export interface Labelled {
  /** Any text by which the page knows the scene again, after an undo too. */
  label?: string;
}

export interface Opened {
  /** What the user should be told, such as the balls that were moved. In English. */
  notices: string[];
  balls: number;
  /** A simulated time a second that shows the scene well. It is now the speed. */
  speed: number;
}

/** Which collisions a step stops at. By default any, but for a drop into a pocket. */
export interface Filter {
  /** Only those of this ball. */
  ball?: number;
  /** Only those between two balls. */
  betweenBalls?: boolean;
}

/** Every request, with its argument and its reply. They take effect in the order in which they were sent. */
export interface Requests {
  presets(): Preset[];
  /** The first moment of a preset or a scene, for a thumbnail. */
  preview(what: { name: string } | { scene: Scene }): Still;

  // Opening starts a new timeline, leaves `playing` as it is, and can be undone.
  openPreset(what: { name: string } & Labelled): Opened;
  /** For tests and the benchmark: discs of diameter 1 at kT = 1, which cover `fraction` of a square table. */
  openGas(what: { balls: number; fraction: number }): Opened;
  openScene(what: { scene: Scene } & Labelled): Opened;
  /** JSON, a checkpoint, CSV, extended XYZ or algs4. `name` stands for the file in messages. */
  openFile(what: { name: string; content: ArrayBuffer | string } & ReadOptions & Labelled): Opened;
  openLink(what: { link: string } & Labelled): Opened;

  /** JSON goes on bit for bit when it is opened again. */
  save(): string;
  /** The notices tell what the text leaves out. */
  saveCsv(): { text: string; notices: string[] };
  /** The scene as it is now, in characters that are safe in a URL's fragment. */
  link(): string;
  /** For tests: 16 hexadecimal digits, as `carom run --json` prints them. */
  stateHash(): string;

  /** Playing from the past replays the edits that followed. */
  play(): null;
  pause(): null;
  setSpeed(what: { speed: number }): null;
  /** Pauses and goes to a time, clamped to the timeline. A later seek takes over from one under way. */
  seek(what: { time: number }): null;
  /** Pauses and runs on as fast as it can, to an absolute time or by a number of collisions. */
  advance(what: { until?: number; collisions?: number }): null;
  /** Pauses on a collision. Without one to go to, the reply is null and the world stays where it is. */
  nextCollision(what: Filter): Contact | null;
  previousCollision(what: Filter): Contact | null;

  /**
   * An edit in the past drops what followed. Edits in a row with the same `gesture`, such as those of one
   * drag, are undone as one. The reply has the id of a new ball or obstacle.
   */
  edit(what: { edit: Edit; gesture?: string }): { id: number | null };
  /** Why an edit would be refused, or null if it would not. For the preview of a drag. */
  check(what: { edit: Edit }): Refusal | null;
  /** Pauses and goes to the moment before the last edit. False if there is none. */
  undo(): boolean;
  redo(): boolean;

  ball(what: { id: number }): Ball;

  /** Starts measuring afresh, or stops. An edit or a jump in time starts afresh too. */
  measure(what: { on: boolean }): null;
  /** Pressure, temperature and speeds, averaged since measuring started; null while off, or with pockets. */
  measurements(): Measurements | null;
  /** The distribution of speeds at this moment, with Maxwell-Boltzmann's; null if nothing moves. */
  speeds(): Curve | null;

  /** One of the `PoolRequests`, which have nothing to do with the world. */
  pool(what: { kind: PoolKind; argument: unknown }): unknown;

  /** Plays on for the time that has passed. The client asks for each frame itself. */
  frame(): FrameMessage;
}

/** A frame on its way: `setup` travels only when it has changed. */
export type FrameMessage = Omit<Frame, "setup" | "setupChanged"> & { setup: Setup | null };

export type Kind = keyof Requests;
export type Reply<K extends Kind> = ReturnType<Requests[K]>;

export interface RequestMessage {
  id: number;
  kind: Kind;
  argument: unknown;
}

export type ReplyMessage = { id: number; reply: unknown } | { id: number; refusal: Refusal };
