// Chooses what a record holds. Edits alone would do for this engine. Saved worlds spare a long replay, and let
// an engine with other physics show the same.

import { Meter, readWorld, type World, writeCheckpoint } from "../../../bindings/wasm/src/api.js";
import { type Chapter, type Checkpoint, isSame, momentOf } from "./chapter.js";
import { isRemake } from "./edits.js";

import type { Gauge } from "./gauges.js";
import type { Player } from "./player.js";
import type { ExperimentRecord, Save } from "./protocol.js";
import { recordOf } from "./record.js";
import { checkpointBefore, type Work } from "./replay.js";

/** Stored work is written often, so its spare saves get a megabyte, or else the room of two. */
const spare = { bytes: 2 ** 20, least: 2, inChapter: 16 };

/** Whether making the chapter from its parent's start takes more than a few plain edits. */
function takesReplay({ edits, start, parent }: Chapter): boolean {
  return edits?.some(isRemake) || !isSame(start, parent?.start ?? start);
}

/** The most useful first: for the near past, for each edit, and for scrubbing. */
function* spareCheckpoints({ experiment, chapter, now }: Player): Generator<Checkpoint | undefined> {
  yield chapter.before({ time: now.time, collisions: now.collisions - 1 });
  const newestFirst = experiment.timeline.toReversed();
  for (const each of [...newestFirst, ...experiment.chapters.toReversed()]) {
    if (takesReplay(each)) yield each.before(each.start);
  }
  for (const { checkpoints } of newestFirst) {
    const stride = Math.ceil(checkpoints.length / spare.inChapter);
    yield* checkpoints.filter((_, index) => index % stride === stride - 1 && index > 0);
  }
}

/** For the browser's storage: with what was undone or cut off, the present world, and its measurement. */
export function wholeRecord(player: Player): ExperimentRecord {
  const { experiment, place, world } = player;
  const { chapters, undone, given, measured, revision } = experiment;
  const chosen = new Set(chapters.filter(({ edits }) => !edits).map(({ checkpoints }) => checkpoints[0]));
  const latest = place.chapter.before(player.now);
  const present = latest && isSame(latest, player.now) ? latest : undefined;
  if (present) chosen.add(present);
  const saved = present?.saved() ?? writeCheckpoint(world);

  const prelude = place.contact ? player.beforeContact : undefined;

  let room = Math.max(spare.bytes, spare.least * saved.length);
  for (const checkpoint of spareCheckpoints(player)) {
    if (room <= 0) break;
    if (!checkpoint || chosen.has(checkpoint)) continue;
    room -= checkpoint.saved().length;
    chosen.add(checkpoint);
  }
  const savesOf = (chapter: Chapter): Save[] => {
    const saves = chapter.checkpoints
      .filter((each) => chosen.has(each))
      .map((each) => ({ time: each.time, collisions: each.collisions, scene: each.saved() }));
    if (chapter === place.chapter && !present) saves.push({ ...momentOf(world), scene: saved });
    if (chapter === place.chapter && prelude && !saves.some((save) => isSame(save, prelude))) {
      saves.push({ time: prelude.time, collisions: prelude.collisions, scene: prelude.saved() });
    }
    return saves.sort((a, b) => a.time - b.time || a.collisions - b.collisions);
  };
  const gauge = player.gauges.of(place.chapter);
  return {
    ...recordOf(experiment, chapters, place, savesOf),
    undone: undone.length,
    given,
    revision,
    measured,
    gauge: gauge && {
      from: gauge.from,
      scene: gauge.world === world ? saved : writeCheckpoint(gauge.world),
      meter: gauge.meter.save(),
    },
  };
}

/** The measurement of a whole record, unless this engine cannot go on with it. */
export function readGauge({ gauge }: ExperimentRecord): Gauge | undefined {
  if (!(gauge?.scene instanceof Uint8Array)) return undefined;
  let world: World | undefined;
  try {
    world = readWorld(gauge.scene, "experiment").world;
    return { from: gauge.from, world, meter: new Meter(world, gauge.meter) };
  } catch {
    world?.free();
    return undefined;
  }
}

/**
 * For others: the timeline from its set-up, as JSON. Of the worlds it takes only those that it needs. With up to
 * `mostBalls` it adds the one shown, those that replace long edits, and a fiftieth as many balls for other edits.
 */
export function* sharedRecord(player: Player, mostBalls: number): Work<ExperimentRecord> {
  const { experiment, history, place, world, beforeContact } = player;
  const { timeline } = experiment;
  const balls = world.size();
  const generous = balls <= mostBalls;
  const sceneOf = (saved: World): Save => ({ ...momentOf(saved), scene: saved.scene() });
  // To show a collision takes the world before it.
  const shown = generous ? (place.contact ? beforeContact!.read(sceneOf) : sceneOf(world)) : undefined;

  const first = timeline.findLastIndex(
    ({ start, edits, depth }) =>
      isSame(start, timeline[0].start) && depth <= place.chapter.depth && (generous || !edits),
  );
  const chapters = timeline.slice(first);
  const isReplaced = ({ edits, depth }: Chapter): boolean =>
    depth === first || !edits || (generous && (edits.some(isRemake) || edits.length > balls + 1));
  const saves = new Map<Chapter, Save[]>();
  let room = mostBalls / 50;
  for (const chapter of chapters.toReversed()) {
    if (!isReplaced(chapter) && !(takesReplay(chapter) && (room -= balls + 1) >= 0)) continue;
    saves.set(chapter, [(yield* checkpointBefore(history, chapter, chapter.start)).read(sceneOf)]);
  }
  const own = saves.get(place.chapter) ?? [];
  if (shown && !own.some((save) => isSame(save, shown))) saves.set(place.chapter, [...own, shown]);

  const record = recordOf(experiment, chapters, place, (chapter) => saves.get(chapter) ?? []);
  for (const [index, chapter] of chapters.entries()) {
    if (isReplaced(chapter)) delete record.chapters[index].edits;
  }
  // The name of someone's file is not for others.
  return /^(preset|starter):/.test(record.label) ? record : { ...record, label: "" };
}
