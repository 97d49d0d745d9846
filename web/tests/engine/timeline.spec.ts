import { expect, test } from "@playwright/test";

import { makePreset } from "../../../bindings/wasm/src/api.js";
import { memoryBytes } from "../../../bindings/wasm/src/native.js";
import type { Edit } from "../../src/worker/protocol.js";
import { opened, TestWorker } from "./worker.js";

const edits: Edit[] = [
  { type: "change", id: 3, ball: { velocity: [1, -2] } },
  { type: "restitution", of: "balls", value: 0.99 },
  { type: "remove", id: 10 },
  { type: "table", table: { width: 18, boundary: "periodic" } },
  { type: "count", balls: 520 },
  { type: "reverse" },
];

/** Edits a gas every 4 units of time, and gives the hashes at the times between. */
async function perform(worker: TestWorker): Promise<Map<number, string>> {
  const hashes = new Map<number, string>();
  for (const [i, edit] of edits.entries()) {
    for (const time of [4 * i + 0.7, 4 * i + 3.9]) hashes.set(time, await worker.runTo(time));
    await worker.runTo(4 * i + 4);
    await worker.edit(edit);
  }
  return hashes.set(30, await worker.runTo(30));
}

test("the timeline scrubs to the same bits, across edits and in any order", async () => {
  const worker = await opened("gas");
  await worker.call("measure", { on: true });
  const hashes = [...(await perform(worker))];
  const { totals, timeline } = await worker.frame();
  expect(timeline).toEqual({ start: 0, end: 30, edits: [4, 8, 12, 16, 20, 24] });
  expect(totals.energyLost).toBeGreaterThan(0);
  for (let i = 0; i < hashes.length; ++i) {
    const [time, hash] = hashes[(5 * i) % hashes.length];
    expect(await worker.hashAt(time), `at ${time}`).toBe(hash);
  }

  await worker.call("seek", { time: -1 });
  expect(await worker.hash()).toBe(makePreset("gas").stateHash());
  expect(await worker.runTo(30), "playing from the past replays the edits").toBe(hashes.at(-1)?.[1]);
  expect((await worker.frame()).totals).toEqual(totals);
});

test("a new table keeps the counts of the scene", async () => {
  const worker = await opened("cooling");
  await worker.runTo(0.5);
  const before = (await worker.frame()).totals;
  await worker.edit({ type: "table", table: { width: 40 } });
  const { collisions, energyLost, energy } = before;
  expect((await worker.frame()).totals).toMatchObject({ collisions, energyLost, energy });
});

test("undo and redo retrace every edit and every opening", async () => {
  const worker = await opened("gas");
  const states: string[][] = [];
  for (const [i, edit] of [...edits, null].entries()) {
    const before = await worker.runTo(i + 1);
    await (edit ? worker.edit(edit) : worker.call("openPreset", { name: "pi" }));
    states.push([before, await worker.hash()]);
  }
  for (const [before] of states.toReversed()) {
    expect([await worker.call("undo"), await worker.hash()]).toEqual([true, before]);
  }
  expect(await worker.call("undo")).toBe(false);
  await worker.runTo(20);
  for (const [, after] of states) {
    expect([await worker.call("redo"), await worker.hash()]).toEqual([true, after]);
  }
  expect(await worker.call("redo")).toBe(false);
});

test("a gesture is one step, whether or not the world plays under it", async () => {
  const worker = await opened("cradle");
  const before = await worker.runTo(0.5);
  for (const y of [3, 3.5, 4, 4.25]) {
    await worker.edit({ type: "change", id: 4, ball: { position: [10, y] } }, "drag");
    if (y === 3.5) await worker.runTo(0.75);
  }
  const after = await worker.hash();
  expect((await worker.frame()).timeline.edits).toEqual([0.5]);
  await worker.call("undo");
  expect([await worker.hash(), (await worker.frame()).canUndo]).toEqual([before, false]);
  await worker.call("redo");
  expect([await worker.hash(), (await worker.frame()).canRedo]).toEqual([after, false]);
});

test("an edit in the past cuts off what followed, and undo brings it back", async () => {
  const worker = await opened("mixed");
  await worker.runTo(5);
  await worker.edit({ type: "remove", id: 0 });
  const late = await worker.runTo(9);
  await worker.call("seek", { time: 2 });
  await worker.edit({ type: "reverse" });
  expect((await worker.frame()).timeline).toEqual({ start: 0, end: 2, edits: [2] });

  const plain = makePreset("mixed");
  plain.advance({ until: 2 });
  plain.reverseVelocities();
  plain.advance({ until: 9 });
  expect(await worker.runTo(9)).toBe(plain.stateHash());

  await worker.call("undo");
  expect(await worker.frame()).toMatchObject({ time: 2, timeline: { start: 0, end: 9, edits: [5] } });
  expect(await worker.runTo(9)).toBe(late);
  await worker.call("redo");
  expect(await worker.hashAt(9)).toBe(plain.stateHash());
  for (let i = 0; i < 2; ++i) await worker.call("undo");
  expect(await worker.frame()).toMatchObject({ time: 5, timeline: { edits: [] }, canUndo: false });
});

test("memory stays bounded through a long run and many edits, and the past stays exact", async () => {
  const worker = new TestWorker(8 * 2 ** 20);
  await worker.call("openGas", { balls: 5000, fraction: 0.6 });
  const early = await worker.runTo(1.5);
  const before = memoryBytes();
  // Unthinned, the run's snapshots would take over 40 MB, and those of the edits 100 MB.
  await worker.call("advance", { collisions: 2_000_000 });
  expect(await worker.hashAt(1.5)).toBe(early);
  for (let i = 0; i < 200; ++i) await worker.edit({ type: "remove", id: i });
  expect(memoryBytes() - before).toBeLessThan(20e6);
  for (let i = 0; i < 3; ++i) await worker.call("undo");
  expect((await worker.frame()).setup.ids[0]).toBe(197);
  for (let i = 0; i < 197; ++i) await worker.call("undo");
  expect(await worker.hash(), "no edit is too old to undo").toBe(early);
});

test("a heavy scene slows simulated time, and a pause ends long work", async () => {
  const worker = await opened("gas");
  await worker.call("setSpeed", { speed: 1e9 });
  await worker.call("play");
  for (let i = 0; i < 15; ++i) await worker.frame();
  const { pace, time, collisions } = await worker.frame();
  expect(pace).toBeLessThan(0.1);
  expect(collisions.length).toBeGreaterThan(0);

  const endless = worker.call("advance", { until: 1e12 });
  await new Promise((resolve) => setTimeout(resolve));
  expect((await worker.frame()).time).toBeGreaterThan(time);
  await worker.call("pause");
  await endless;

  const plain = makePreset("gas");
  plain.advance({ until: (await worker.frame()).time });
  expect(await worker.hash()).toBe(plain.stateHash());
});

test("a measurement outlasts steps, jumps and an undone edit", async () => {
  const [unbroken, worker] = [await opened("gas"), await opened("gas")];
  for (const each of [unbroken, worker]) {
    await each.runTo(2);
    await each.call("measure", { on: true });
    await each.runTo(10);
  }
  await worker.call("measure", { on: false });
  for (let i = 0; i < 3; ++i) await worker.call("nextCollision", {});
  await worker.runTo(12);
  await worker.call("seek", { time: 0 });
  expect(await worker.call("measurements")).toMatchObject({ from: 2, to: 12 });
  await worker.call("seek", { time: 7 });
  await worker.edit({ type: "reverse" });
  await worker.runTo(8);
  expect(await worker.call("measurements")).toMatchObject({ from: 7, to: 8 });
  await worker.call("undo");
  for (const each of [unbroken, worker]) for (const time of [12, 30]) await each.runTo(time);
  const [whole, pieced] = [(await unbroken.call("measurements"))!, (await worker.call("measurements"))!];
  expect([pieced.from, pieced.to]).toEqual([2, 30]);
  expect(pieced.pressure!.value / whole.pressure!.value).toBeCloseTo(1, 12);
});

test("a jam stops the play and names its balls", async () => {
  const balls = [0.5, 1.5].map((x) => ({
    position: [x, 1] as const,
    velocity: [x, 0] as const,
    radius: 0.5,
  }));
  const worker = await opened({ table: { width: 2, height: 2 }, balls });
  await worker.call("play");
  await expect.poll(async () => (await worker.frame()).playing, { intervals: [5] }).toBe(false);
  expect((await worker.frame()).stopped).toEqual({ reason: "jammed", balls: [0, 1] });
});
