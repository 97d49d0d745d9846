// Answers the requests.

import * as carom from "../../../bindings/wasm/src/api.js";
import { Refused } from "./client.js";
import { ballOf, checkSize, Editor } from "./editor.js";
import { motionOf, setupOf, suitableSpeed, timelineOf, totalsOf } from "./frames.js";
import { decodeLink, encodeLink, mostBallsInLink, refuseLongLink } from "./link.js";
import { Player, sliceMilliseconds, type Work } from "./player.js";
import { answerPool } from "./pool/requests.js";
import type { Frame, FrameMessage, Kind, Opened, ReadOptions, Reply, Requests } from "./protocol.js";
import { ofFiles, refuse, toRefusal } from "./refusal.js";
import { step } from "./steps.js";
import { using } from "./using.js";

type Argument<K extends Kind> = Parameters<Requests[K]>[0];

export type Handlers = {
  [K in Kind]: (argument: Argument<K>) => Reply<K> | Promise<Reply<K>> | Work<Reply<K>>;
};

const historyBytes = 192 * 2 ** 20;
const mostFileBytes = 128 * 2 ** 20;
/** A longer wait for a frame is a hidden or a stalled page, and the world waits with it. */
const longestFrameMilliseconds = 250;
/** Between looks at the clock. The engine's own are up to 30 ms apart in a large world. */
const collisionsPerLook = 1000;

export class Session implements Handlers {
  readonly #player: Player;
  readonly #editor: Editor;
  #playing = false;
  #speed = 1;
  #pace = 1;
  #stopped: Frame["stopped"] = null;
  /** On the wall clock, in milliseconds. */
  #playedAt = 0;

  /** `budget` is the memory for the timeline and for undoing, in bytes. */
  constructor(budget = historyBytes) {
    this.#player = new Player(budget);
    this.#editor = new Editor(this.#player);
  }

  readonly pool = answerPool;

  presets(): Reply<"presets"> {
    return carom.presets();
  }

  preview(what: Argument<"preview">): Reply<"preview"> {
    const shown = "name" in what ? carom.makePreset(what.name) : new carom.World(what.scene);
    return using(shown, (world) => ({ ...motionOf(world), setup: setupOf(world) }));
  }

  openPreset({ name, label }: Argument<"openPreset">): Opened {
    return this.#open(carom.makePreset(name), [], label, 1);
  }

  openGas(gas: Argument<"openGas">): Opened {
    checkSize(gas.balls);
    return this.#open(carom.makeGas(gas), []);
  }

  openScene({ scene, label }: Argument<"openScene">): Opened {
    return this.#open(new carom.World(scene), [], label);
  }

  openFile({ name, content, label, ...options }: Argument<"openFile">): Opened {
    if ((typeof content === "string" ? content.length : content.byteLength) > mostFileBytes) {
      refuse("too_large", `${name}: the page reads files of up to 128 MiB; use the command line`);
    }
    return this.#read(content, name, options, label);
  }

  async openLink({ link, label }: Argument<"openLink">): Promise<Opened> {
    const content = await decodeLink(link);
    try {
      return this.#read(content, "link", {}, label);
    } catch (error) {
      refuse("bad_link", toRefusal(error).message);
    }
  }

  save(): string {
    return carom.writeJson(this.#player.world);
  }

  saveCsv(): { text: string; notices: string[] } {
    const notices: string[] = [];
    return { text: carom.writeCsv(this.#player.world, { onNotice: (notice) => notices.push(notice) }), notices };
  }

  link(): Promise<string> {
    if (this.#player.world.size() > mostBallsInLink) refuseLongLink();
    return encodeLink(carom.writeJson(this.#player.world));
  }

  stateHash(): string {
    return this.#player.world.stateHash();
  }

  play(): null {
    if (!this.#playing) this.#playedAt = performance.now();
    this.#playing = true;
    this.#stopped = null;
    return null;
  }

  pause(): null {
    this.#playing = false;
    this.#pace = 1;
    this.#stopped = null;
    return null;
  }

  setSpeed({ speed }: Argument<"setSpeed">): null {
    if (!(speed > 0 && speed < 1e90)) refuse("value", `the speed is ${speed}; give a positive number`);
    this.#speed = speed;
    return null;
  }

  *seek({ time }: Argument<"seek">): Work<null> {
    if (Number.isNaN(time)) refuse("value", "the time is NaN; give a number");
    this.pause();
    const { timeline } = this.#player.history;
    const chapter = timeline.findLast(({ start }) => start.time <= time) ?? timeline[0];
    const { start, end } = chapter;
    const goal = time <= start.time ? start : time >= end.time ? end : { time, collisions: Infinity };
    yield* this.#player.reach(chapter, goal);
    return null;
  }

  *advance({ until, collisions }: Argument<"advance">): Work<null> {
    this.pause();
    while (true) {
      const outcome = this.#player.run({ until, collisions }, performance.now() + sliceMilliseconds);
      if (outcome.stopReason !== "interrupted") return this.#stop(outcome);
      if (collisions !== undefined) collisions -= outcome.ballCollisions + outcome.wallCollisions;
      yield;
    }
  }

  nextCollision(filter: Argument<"nextCollision">): Work<Reply<"nextCollision">> {
    this.pause();
    return step(this.#player, "next", filter);
  }

  previousCollision(filter: Argument<"previousCollision">): Work<Reply<"previousCollision">> {
    this.pause();
    return step(this.#player, "previous", filter);
  }

  edit({ edit, gesture }: Argument<"edit">): Reply<"edit"> {
    const id = this.#editor.edit(edit, gesture);
    this.#stopped = null;
    return { id };
  }

  check({ edit }: Argument<"check">): Reply<"check"> {
    return this.#editor.check(edit);
  }

  *undo(): Work<boolean> {
    const { history } = this.#player;
    if (!history.canUndo) return false;
    this.pause();
    const { opens } = history.last.cause;
    const moment = history.undo();
    yield* this.#player.reach(history.last, moment);
    if (opens) this.#speed = suitableSpeed(this.#player.world);
    return true;
  }

  *redo(): Work<boolean> {
    const { history } = this.#player;
    if (!history.canRedo) return false;
    this.pause();
    history.redo();
    yield* this.#player.reach(history.last, history.last.start);
    if (history.last.cause.opens) this.#speed = suitableSpeed(this.#player.world);
    return true;
  }

  ball({ id }: Argument<"ball">): Reply<"ball"> {
    return this.#player.world.ball(ballOf(this.#player.world, id));
  }

  measure({ on }: Argument<"measure">): null {
    this.#player.measure(on);
    return null;
  }

  measurements(): Reply<"measurements"> {
    return this.#player.meter?.results() ?? null;
  }

  speeds(): Reply<"speeds"> {
    return using(
      new carom.Meter(this.#player.world, { quantities: ["speeds"] }),
      (now) => now.results().speeds,
    );
  }

  frame(): FrameMessage {
    if (this.#playing) this.#playOn();
    const { world, chapter, history, contact } = this.#player;
    const { setup, jumped, collisions } = this.#player.takeNews();
    return {
      ...motionOf(world),
      setup: setup ? setupOf(world) : null,
      label: chapter.cause.label,
      jumped,
      totals: totalsOf(world, chapter.cause.carried),
      collisions,
      contact,
      playing: this.#playing,
      speed: this.#speed,
      pace: this.#pace,
      stopped: this.#stopped,
      timeline: timelineOf(history.timeline),
      canUndo: history.canUndo,
      canRedo: history.canRedo,
    };
  }

  /** Makes up for the time since the last frame, as far as part of that time allows. The rest is let go. */
  #playOn(): void {
    const player = this.#player;
    const now = performance.now();
    const elapsed = Math.min(now - this.#playedAt, longestFrameMilliseconds);
    this.#playedAt = now;
    const deadline = now + Math.min(Math.max(elapsed * 0.6, 8), 30);
    const start = player.world.time();
    const until = start + (this.#speed * elapsed) / 1000;
    let outcome;
    do outcome = player.run({ until, collisions: collisionsPerLook }, deadline);
    while (["interrupted", "collisions"].includes(outcome.stopReason) && performance.now() < deadline);
    if (until > start) this.#pace += 0.2 * ((player.world.time() - start) / (until - start) - this.#pace);
    this.#stop(outcome);
  }

  /** Pauses, if the world cannot go on. */
  #stop({ stopReason: reason, jammed: balls }: carom.Outcome): null {
    if (reason === "time" || reason === "collisions" || reason === "interrupted") return null;
    this.pause();
    this.#stopped = { reason, balls };
    return null;
  }

  #read(
    content: string | ArrayBuffer | Uint8Array,
    name: string,
    options: ReadOptions,
    label?: string,
  ): Opened {
    try {
      const { world, notices } = carom.readWorld(content, name, options);
      return this.#open(world, notices, label);
    } catch (error) {
      throw new Refused(toRefusal(error, ofFiles));
    }
  }

  #open(world: carom.World, notices: string[], label?: string, speed = suitableSpeed(world)): Opened {
    const balls = world.size();
    try {
      checkSize(balls);
      this.#player.open(world, label);
    } catch (error) {
      world.free();
      throw error;
    }
    this.#speed = speed;
    this.#stopped = null;
    this.#playedAt = performance.now();
    return { notices, balls, speed };
  }
}
