import { Shelf } from "../shell/shelf";
import { say } from "../shell/messages";
import { Refused } from "../worker/client";
import type { Frame } from "../worker/protocol";
import { begin, openPreset } from "./actions";
import { attempt, engine, frame, outcome } from "./engine";
import { words } from "./words";

/** The scene is a JSON save, which carries its own version. */
interface Work {
  scene: string;
  label: string;
  speed: number;
  playing: boolean;
}

const mostBallsKeptOften = 10_000;

const shelf = new Shelf<Work>("scene");

/** Opens the scene that was on the table last time, or else the one that greets a newcomer. */
export async function restoreWork(): Promise<void> {
  const kept = await shelf.read();
  if (kept) {
    const { scene, label, speed, playing } = kept.work;
    const reply = await outcome(engine.call("openFile", { name: "work.json", content: scene, label }));
    if (!(reply instanceof Refused)) {
      await attempt(engine.call("setSpeed", { speed }));
      if (playing || !kept.sameTab) await begin();
      return;
    }
    say({ problem: true, text: () => words.value.files.workLost, detail: reply.message });
  }
  await openPreset("mixed");
}

/**
 * A closing page cannot wait for its worker, so the scene is stored soon after each change, and now and then
 * while it plays. The worker does nothing else while it writes, so a large scene is stored only after an edit
 * and when the page is hidden.
 */
export function keepWork(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let before: Frame | undefined;
  let touched = false;

  const store = async (): Promise<void> => {
    clearTimeout(timer);
    timer = undefined;
    const { label, speed, playing } = frame.peek()!;
    const scene = await outcome(engine.call("save"));
    if (!(scene instanceof Refused)) await shelf.write({ scene, label, speed, playing });
  };

  engine.onFrame((next) => {
    const balls = next.setup.ids.length;
    const small = balls <= mostBallsKeptOften;
    const changed = next.setupChanged || (small && (!next.playing || next.jumped || !before?.playing));
    // Only watching is no work, so the next visit starts afresh.
    touched ||= next.canUndo || next.canRedo || (before?.playing === true && !next.playing);
    before = next;
    if (!touched || (!changed && (timer !== undefined || !small))) return;
    clearTimeout(timer);
    timer = setTimeout(() => void store(), changed ? 60 + balls / 40 : 2000 + balls);
  });
  document.addEventListener("visibilitychange", () => void (touched && document.hidden && store()));
}
