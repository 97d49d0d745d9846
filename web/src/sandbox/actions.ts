import { batch } from "@preact/signals";
import { palette, toCss } from "../draw/colors";
import type { Point } from "../draw/vector";
import { reducedMotion } from "../shell/media";
import { say } from "../shell/messages";
import { roundStep, snap } from "../ui/numbers";
import { Refused } from "../worker/client";
import type { Contact, Edit, Filter, NewBall } from "../worker/protocol";
import { usualBall } from "./balls";
import { attempt, contact, engine, frame, outcome, playing, setPlaying, setup } from "./engine";
import { opening, store } from "./keeping";
import { holdOf } from "./origin";
import { starters, type Starter } from "./starters";
import {
  chosen,
  inspected,
  inspectorStep,
  panel,
  selected,
  stopAtWalls,
  tool,
  type PanelName,
} from "./state";
import { words } from "./words";

export const pause = (): Promise<unknown> => setPlaying(false);
export const play = (): Promise<unknown> => setPlaying(true);
export const playOrPause = (): Promise<unknown> => (playing.value ? pause() : play());
export const undo = (): Promise<unknown> => travel("undo");
export const redo = (): Promise<unknown> => travel("redo");
export const seek = (time: number): Promise<unknown> => attempt(engine.call("seek", { time }));

/** Either way can lead to another experiment. */
function travel(way: "undo" | "redo"): Promise<unknown> {
  void store();
  return attempt(engine.call(way));
}

/** Plays a scene that was just opened, unless the user wants no motion unasked. */
export function begin(): Promise<unknown> {
  return reducedMotion.value ? pause() : play();
}

export function openPreset(name: string, { waits = false } = {}): Promise<void> {
  const label = `preset:${name}`;
  return opening({ source: "gallery", waits }, (key) =>
    Promise.all([attempt(engine.call("openPreset", { name, key, label, hold: holdOf(label) })), begin()]),
  );
}

export function openStarter(name: Starter): Promise<void> {
  return opening({ source: "gallery" }, async (key) => {
    void pause();
    await attempt(engine.call("openScene", { scene: starters[name], key, label: `starter:${name}` }));
    tool.value = name === "empty" ? "add" : "select";
  });
}

/** An experiment is run again from where it was set up, so the last edit comes before the start. */
export function rewindTarget(): { time: number; isEdit: boolean } {
  const { time = 0, timeline = { start: 0, edits: [] } } = frame.value ?? {};
  const edit = timeline.edits.findLast((when) => when < time && when > timeline.start);
  return { time: edit ?? timeline.start, isEdit: edit !== undefined };
}

/** Stops time for a drag. The result lets it go on, if it ran before. */
export function holdTime(): () => unknown {
  const ran = playing.value;
  void pause();
  return () => ran && play();
}

export const rewind = (): Promise<unknown> => seek(rewindTarget().time);

export function edit(change: Edit, gesture?: string): Promise<{ id: number | null } | undefined> {
  return attempt(engine.call("edit", { edit: change, gesture }));
}

/** For a field, which shows the reason for a refusal itself. */
export async function editOrSayWhy(change: Edit): Promise<string | undefined> {
  const reply = await outcome(engine.call("edit", { edit: change }));
  return reply instanceof Refused ? words.value.refusals[reply.reason] : undefined;
}

export const reverse = (): Promise<unknown> => edit({ type: "reverse" });

export async function removeSelected(): Promise<void> {
  if (selected.value !== null) await edit({ type: "remove", id: selected.value });
}

/** Chooses the ball so many places further on in the list. */
export function selectNeighbor(places: 1 | -1): void {
  const ids = setup.value?.ids ?? new Uint32Array();
  const now = selected.value === null ? (places > 0 ? -1 : 0) : ids.indexOf(selected.value);
  chosen.value = ids.at((now + places) % ids.length) ?? null;
}

export function newBall(position: Point): NewBall {
  const now = setup.value!;
  const color = toCss(palette[((now.ids.at(-1) ?? -1) + 1) % palette.length]);
  return { position, ...usualBall(now), color };
}

export async function addBall(ball: NewBall): Promise<void> {
  const reply = await edit({ type: "add", ball });
  if (reply) chosen.value = reply.id;
}

/** Tries places on a spiral from the middle of the table. */
export async function addBallAnywhere(): Promise<void> {
  if (!setup.value) return;
  await pause();
  const { width, height } = setup.value.table;
  const step = roundStep(Math.min(width, height) / 1000);
  const tries = 200;
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  for (let turn = 0; turn < tries; turn++) {
    const [out, angle] = [0.45 * Math.sqrt(turn / tries), turn * goldenAngle];
    const ball = newBall([
      snap(width * (0.5 + out * Math.cos(angle)), step),
      snap(height * (0.5 + out * Math.sin(angle)), step),
    ]);
    if ((await attempt(engine.call("check", { edit: { type: "add", ball } }))) === null) return addBall(ball);
  }
  say({ problem: true, text: () => words.value.refusals.no_room });
}

type Direction = "nextCollision" | "previousCollision";

function findCollision(direction: Direction, filter: Filter): Promise<Contact | null | undefined> {
  return attempt(engine.call(direction, { ball: selected.value ?? undefined, ...filter }));
}

/** With a ball selected, only its collisions count. */
export async function step(direction: Direction): Promise<void> {
  const found = await findCollision(direction, { betweenBalls: !stopAtWalls.value });
  if (found === null) say({ text: () => words.value.time.none[direction] });
}

/** Opens on the collision that is shown, or else on the next one, if possible between two balls. */
export async function inspect(): Promise<void> {
  if (!contact.value) {
    const pair = (setup.value?.ids.length ?? 0) > 1 && setup.value?.radii.some((radius) => radius > 0);
    const found =
      (pair ? await findCollision("nextCollision", { betweenBalls: true }) : null) ??
      (await findCollision("nextCollision", {}));
    if (!found) return say({ text: () => words.value.time.none.nextCollision });
  }
  inspectorStep.value = 0;
}

export function closeInspector(): void {
  inspectorStep.value = null;
  document.getElementById("inspect")?.focus();
}

export function toggleInspector(): unknown {
  return inspected.value === null ? inspect() : closeInspector();
}

export function togglePanel(name: PanelName): void {
  batch(() => {
    panel.value = panel.value === name && inspectorStep.value === null ? null : name;
    inspectorStep.value = null;
  });
}

export function closePanel(): void {
  document.getElementById(`tab-${panel.value}`)?.focus();
  panel.value = null;
}
