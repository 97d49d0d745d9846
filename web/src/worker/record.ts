// An experiment as plain data, for the browser's storage, a link or a file. docs/sandbox.md has the format.

import { readWorld } from "../../../bindings/wasm/src/api.js";
import { call, toJson } from "../../../bindings/wasm/src/native.js";
import { Chapter, Checkpoint, isPast, momentOf } from "./chapter.js";
import { checkSize } from "./edits.js";
import { Experiment, type Place } from "./experiment.js";
import { pinSaves } from "./other-physics.js";
import type { Bookmark, ChapterRecord, ExperimentRecord, Moment, Save } from "./protocol.js";
import { refuse } from "./refusal.js";
import { using } from "./using.js";

const format = "carom-experiment";
const version = 1;

export function physicsRevision(): number {
  return call("physics_revision");
}

/** Whether a file is meant as a record, its keys sorted or not. */
export function looksLikeRecord(start: string): boolean {
  return new RegExp(`"format"\\s*:\\s*"${format}"|^\\s*{\\s*"chapters"`).test(start);
}

export function bookmarkOf(
  chapters: readonly Chapter[],
  { chapter, time, collisions, contact }: Place,
): Bookmark {
  return { chapter: chapters.indexOf(chapter), time, collisions, contact };
}

/** A record of these chapters, none of them undone. `savesOf` gives the worlds that a chapter brings along. */
export function recordOf(
  { label, hold, speed }: Experiment,
  chapters: readonly Chapter[],
  place: Place,
  savesOf: (chapter: Chapter) => Save[],
): ExperimentRecord {
  const indices = new Map(chapters.map((chapter, index) => [chapter, index]));
  const entryOf = (chapter: Chapter): ChapterRecord => {
    const parent = chapter.parent && indices.get(chapter.parent);
    return {
      parent,
      start: chapter.start,
      reached: chapter.reached,
      edits: parent === undefined ? undefined : chapter.edits,
      joined: chapter.joined || undefined,
      saves: savesOf(chapter),
    };
  };
  return {
    format,
    version,
    physics_revision: physicsRevision(),
    label,
    hold,
    speed,
    chapters: chapters.map(entryOf),
    shown: bookmarkOf(chapters, place),
  };
}

function check(holds: unknown, what: string): asserts holds {
  if (!holds) refuse("bad_file", `the experiment is damaged: ${what}`);
}

function readMoment(moment: Moment | undefined, what: string): Moment {
  const { time = NaN, collisions = NaN } = moment ?? {};
  check(Number.isFinite(time) && Math.abs(time) < 1e100, `${what} has no time`);
  check(Number.isSafeInteger(collisions) && collisions >= 0, `${what} has no count of collisions`);
  return { time, collisions };
}

/** The page's own bytes are read when they are needed. JSON may have been edited, so it is checked at once. */
function readSave(save: Save, what: string): Checkpoint {
  if (save.scene instanceof Uint8Array) return new Checkpoint(readMoment(save, what), save.scene);
  return using(readWorld(toJson(save.scene), what).world, (world) => {
    checkSize(world.size());
    return new Checkpoint(momentOf(world), world.snapshot());
  });
}

function readChapter(entry: ChapterRecord, earlier: Chapter[]): void {
  const what = `chapter ${earlier.length}`;
  const start = readMoment(entry?.start, `the start of ${what}`);
  const parent = Number.isInteger(entry.parent) ? earlier[entry.parent!] : undefined;
  check(parent ? parent.start.time <= start.time : earlier.length === 0, `${what} follows no earlier one`);
  const edits = parent && Array.isArray(entry.edits) ? entry.edits : undefined;
  const chapter = new Chapter(parent, start, edits, entry.joined === true);
  earlier.push(chapter);

  const reached = readMoment(entry.reached, `the end of ${what}`);
  if (reached.time >= start.time) chapter.reached = reached;
  check(Array.isArray(entry.saves), `${what} has no list of saves`);
  for (const save of entry.saves) chapter.checkpoints.push(readSave(save, what));
  check(edits || chapter.checkpoints[0]?.time === start.time, `${what} has neither edits nor a scene`);
}

/** `own` is the label for a record that has none. */
export function readRecord(stated: ExperimentRecord, key: string | undefined, own = ""): Experiment {
  check(stated?.format === format && Number.isInteger(stated.version), "it does not name its format");
  if (stated.version > version) {
    refuse("newer_link", `the experiment has version ${stated.version}; use a newer carom`);
  }
  const record = stated.physics_revision === physicsRevision() ? stated : pinSaves(stated);
  const { label, hold, speed, undone = 0 } = record;
  check(Number.isInteger(undone) && undone >= 0, "its count of undone chapters is no count");
  check(Array.isArray(record.chapters) && record.chapters.length > undone, "it has no chapters");
  check(typeof label === "string" && typeof speed === "number", "it has no label or speed");
  check(
    speed > 0 && speed < 1e90 && (hold === undefined || Number.isFinite(hold)),
    "a number is out of range",
  );

  const chapters: Chapter[] = [];
  try {
    for (const entry of record.chapters) readChapter(entry, chapters);
    const done = chapters.slice(0, chapters.length - undone);
    const given = Math.max(record.given ?? done.length, 1);
    const experiment = new Experiment(
      { key, label: label || own, hold },
      done,
      chapters.slice(done.length).reverse(),
      given,
    );
    const shown = readMoment(record.shown, "what is shown");
    const chapter = chapters[record.shown.chapter];
    check(experiment.timeline.includes(chapter) && shown.time >= chapter.start.time, "it shows no chapter");
    if (isPast(shown, chapter.reached)) chapter.reached = shown;
    experiment.place = { ...shown, chapter, contact: record.shown.contact === true };
    experiment.speed = speed;
    experiment.measured = record.measured === true;
    experiment.revision = record.revision ?? experiment.revision;
    return experiment;
  } catch (error) {
    for (const chapter of chapters) chapter.forget();
    throw error;
  }
}
