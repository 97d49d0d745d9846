// An experiment of another physics revision may replay otherwise, so its saves have to decide what it shows.

import { isPast, isSame } from "./chapter.js";
import type { ChapterRecord, ExperimentRecord } from "./protocol.js";

/**
 * Makes a record that this engine replays consistently. Each saved edit keeps the world that it made, and the
 * world that was shown starts a chapter of its own, which has no mark on the timeline. Other saves go.
 */
export function pinSaves(record: ExperimentRecord): ExperimentRecord {
  const { shown, given } = record;
  const chapters = record.chapters.map((chapter): ChapterRecord => {
    const saves = chapter.saves.filter((save) => isSame(save, chapter.start)).slice(0, 1);
    return { ...chapter, saves, edits: saves.length > 0 ? undefined : chapter.edits };
  });
  const split = shown.chapter;
  const { start, reached, saves } = record.chapters[split];
  const needed = { time: shown.time, collisions: shown.collisions - (shown.contact ? 1 : 0) };
  const seam = saves.findLast((save) => isPast(save, start) && !isPast(save, needed));
  if (!seam) return { ...record, chapters };

  for (const chapter of chapters) {
    const { parent = -1 } = chapter;
    if (parent > split || (parent === split && !isPast(seam, chapter.start))) chapter.parent = parent + 1;
  }
  chapters.splice(split + 1, 0, { parent: split, start: seam, reached, joined: true, saves: [seam] });
  return {
    ...record,
    chapters,
    shown: { ...shown, chapter: split + 1 },
    given: given !== undefined && given > split ? given + 1 : given,
  };
}
