// Stores each experiment as it changes.

import { effect, signal } from "@preact/signals";
import { type Keeping, newSlot, type Shelf } from "../shell/shelf";
import { latest } from "../ui/latest";
import { randomName } from "../ui/random-name";
import type { Bookmark, ExperimentRecord, Frame } from "../worker/protocol";
import { energyLog, type EnergyPast } from "./energy-log";
import { calmFrame, engine, frame } from "./engine";
import { pictureOf } from "./thumbnail";
import { currentView, type View } from "./view";

/** For the list. Version 0.1 stored only the label. */
export interface Summary {
  label: string;
  balls?: number;
  edits?: number;
  time?: number;
}

/** An experiment or, from version 0.1, a JSON save of one moment. */
export type Work = { view: View; energies?: EnergyPast } & (
  { record: ExperimentRecord } | { scene: string; label: string; speed: number }
);

/** How an experiment was left in the moment of a reload. */
export interface Note {
  revision: string;
  shown: Bookmark;
  speed: number;
  view: View;
}

interface Kept extends Keeping {
  /** Its `stateOf` when it was opened. */
  opened?: string;
}

/** By the experiment's key, since undo and redo go from one to another. */
const kept = new Map<string, Kept>();
const openings = signal(0);
let storeNow = (): void => undefined;

/** Changes with whatever the user does to an experiment, and not with the time that passes as it plays. */
function stateOf({ revision, playing, shown }: Frame, { inspector, panel }: View): string {
  return JSON.stringify([revision, playing || shown, inspector, panel === "charts" || panel === "data"]);
}

/**
 * Every experiment is opened through this. It stores the one on the table first, and nothing in between.
 * `open` gives the engine the key.
 */
export async function opening(
  keeping: Partial<Keeping>,
  open: (key: string) => Promise<unknown>,
): Promise<void> {
  const key = randomName();
  const own: Kept = { ...keeping, slot: keeping.slot ?? newSlot() };
  storeNow();
  kept.set(key, own);
  openings.value++;
  try {
    await open(key);
    await engine.nextFrame();
    if (frame.value?.key === key) own.opened = stateOf(frame.value, currentView());
  } finally {
    openings.value--;
  }
}

/** A closing page cannot wait for its worker, so work is stored at each change, and now and then as it plays. */
export function startKeeping(shelf: Shelf<Summary, Work>): void {
  const inTurn = latest();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let unstored = false;
  let seen = { key: "", state: "" };

  const store = async (): Promise<void> => {
    clearTimeout(timer);
    timer = undefined;
    const [now, view] = [frame.peek()!, currentView()];
    const own = kept.get(now.key);
    if (!own || own.waits || openings.peek() > 0) return;
    unstored = false;
    const energies = energyLog.past();
    const reply = await engine.call("record").catch(() => undefined);
    if (reply?.key !== now.key) return;
    const { label, shown } = reply.record;
    await shelf.put(own.slot, {
      summary: { label, balls: now.setup.ids.length, edits: now.timeline.edits.length, time: shown.time },
      picture: pictureOf(now),
      source: own.source,
      work: { record: reply.record, view, energies },
    });
  };
  storeNow = () => void (unstored && store());

  effect(() => {
    const now = calmFrame.value;
    const own = now && kept.get(now.key);
    if (!now || !own || openings.value > 0) return;
    const view = currentView();
    const state = stateOf(now, view);
    if (state !== (own.opened ??= state)) own.source = own.waits = undefined;
    if (now.key !== seen.key) shelf.hold(own.slot);

    const before = seen;
    seen = { key: now.key, state: JSON.stringify([state, now.speed, view]) };
    const changed = seen.key !== before.key || seen.state !== before.state;
    unstored ||= changed || now.playing;
    if (!changed && (timer !== undefined || !now.playing)) return;
    clearTimeout(timer);
    const balls = now.setup.ids.length;
    timer = setTimeout(() => void inTurn(store), changed ? 30 + balls / 200 : 2000 + balls / 5);
  });

  document.addEventListener("visibilitychange", () => document.hidden && storeNow());
  addEventListener("pagehide", () => {
    const now = frame.peek();
    if (!now || openings.peek() > 0) return;
    const { revision, shown, speed } = now;
    shelf.tab.leaveNote({ revision, shown, speed, view: currentView() } satisfies Note);
  });
}
