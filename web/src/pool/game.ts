// The course of a game: whose move it is, and what follows each.

import { batch, computed, effect, signal } from "@preact/signals";
import { share } from "../shell/links";
import { say } from "../shell/messages";
import { type Listing, showRecent } from "../shell/recent";
import { type Keeping, newSlot } from "../shell/shelf";
import type { Attempt, Move, Position, Rules, Strength, View } from "../worker/pool/protocol";
import { guide, speedFor, tidyAngle } from "./aim";
import { ask } from "./engine";
import { describe, gameShelf, linkKey, storeGame, type Summary, type Work } from "./games";
import { Reel } from "./reel";
import { type Rotation, setDown } from "./rotation";
import { lineUp, motion, roll, skip } from "./show";
import * as state from "./state";
import { isComputers, last, phase, type Take, view, type Visit, visits } from "./state";
import { camera } from "./table/camera";
import { words } from "./words";

export interface Choices {
  rules: Rules;
  opponent: Strength | null;
  breaker: number;
}

const shelf = gameShelf(showGames);

/** How the balls lie, by number. A position that this page has not rolled to has them set down afresh. */
const lies = new WeakMap<Position, Rotation[]>();
export const rotations = signal(setDown(false));

/** The move that was being prepared when the mode was left. */
let leftDraft: Move | undefined;
let newest = 0;

/** Ends whatever is under way. What it gives tells whether nothing newer has done the same since. */
function takeOver(): () => boolean {
  const own = ++newest;
  skip();
  return () => own === newest;
}

function keep(next: Visit[], shown: View, draft?: Move): void {
  visits.value = next;
  storeGame(shelf, next, shown, draft);
}

/** From now on the present game is the user's work. */
function adopt(): void {
  const { game } = visits.value[visits.value.length - 1];
  game.source = game.waits = undefined;
}

// The stroke is stored once the cue has been still for a moment.
effect(() => {
  const [draft, shown] = [state.move.value, view.value];
  if (!state.aiming.value || !shown) return;
  const timer = setTimeout(() => storeGame(shelf, visits.value, shown, draft), 200);
  return () => clearTimeout(timer);
});

function lieOf(position: Position): Rotation[] {
  if (!lies.has(position)) lies.set(position, setDown(camera.peek().upright));
  return lies.get(position)!;
}

async function film({ position, move }: Attempt): Promise<Take | undefined> {
  const played = await ask("play", { position, move });
  if (!played) return undefined;
  const numbers = position.balls.map(([number]) => number);
  const reel = new Reel(played.film, numbers, played.after.geometry, lieOf(position));

  return { position, move, ...played, reel };
}

/** Shows the present, and hands the cue to whoever is next. `draft` is the move to start from. */
function settle(shown: View, take: Take | null, draft?: Move): void {
  const present = visits.value[visits.value.length - 1];
  const { status } = shown.position;
  if (take) lies.set(present.position, take.reel.rotations);
  batch(() => {
    motion.value = guide.value = null;
    view.value = shown;
    last.value = take;
    rotations.value = lieOf(present.position);
    state.placed.value = draft?.place;
    state.pushOut.value = draft?.pushOut ?? false;
    const speed = speedFor(status.breaking ? 90 : 42);
    state.stroke.value = { ...state.plainStroke, speed, angle: tidyAngle(shown.angle), ...draft?.stroke };
    phase.value = status.winner !== null ? "over" : isComputers(present) ? "thinking" : "aiming";
  });
  if (phase.value === "thinking") void think(present);
}

async function think({ position, opponent }: Visit): Promise<void> {
  const current = takeOver();
  const move = await ask("think", { position, strength: opponent ?? "beginner" });
  if (move && current()) await lineUp(move);
  if (move && current()) await perform(move);
}

/** Under other physics, a stored or linked shot may end otherwise than it did. */
function endsIn(take: Take, { position }: View): boolean {
  return JSON.stringify(take.after.position) === JSON.stringify(position);
}

/** `end` is where the game goes on from, if not from the end of this shot. */
async function perform(move: Move, end?: View): Promise<void> {
  const current = takeOver();
  const present = visits.value[visits.value.length - 1];
  phase.value = "rolling";
  const take = await film({ position: present.position, move });
  if (!current()) return;
  if (!take) return void (phase.value = isComputers(present) ? "waiting" : "aiming");
  const after = end ?? take.after;
  keep([...visits.value.slice(0, -1), { ...present, move }, { ...present, position: after.position }], after);
  if (state.animated.value && !move.pass) await roll(take, false);
  if (current()) settle(after, endsIn(take, after) ? take : null);
}

/** Makes the last of the visits the present, unless the engine refuses it. */
async function goTo(
  next: Visit[],
  draft?: Move,
  trouble?: "gameLost",
): Promise<"done" | "refused" | "overtaken"> {
  const current = takeOver();
  leftDraft = undefined;
  phase.value = "waiting";
  const [present, earlier] = [next[next.length - 1], next.at(-2)];
  const shown = await ask("look", { position: present.position }, trouble);
  const take = shown && earlier?.move && (await film({ position: earlier.position, move: earlier.move }));
  if (!current()) return "overtaken";
  if (!shown) return "refused";
  keep(next, shown, draft);
  settle(shown, take && endsIn(take, shown) ? take : null, draft);
  return "done";
}

function play(move: Move): void {
  if (!state.aiming.value) return;
  adopt();
  void perform(move);
}

export const shoot = (): void => play(state.move.value);
export const pass = (): void => play({ pass: true });

export async function startGame({ rules, opponent, breaker }: Choices): Promise<void> {
  const setup = { ...rules.setup, seed: Math.floor(Math.random() * 2 ** 32) };
  const racked = await ask("rack", { rules: { ...rules, setup }, breaker });
  const game = { slot: newSlot(), source: "rack" };
  if (racked) await goTo([...visits.value, { position: racked.position, opponent, game }]);
}

/** The same game again. The loser breaks. */
export async function rackAgain(): Promise<void> {
  if (!view.value) return;
  const { rules, status } = view.value.position;
  const breaker = !rules.practice && status.winner === 0 ? 1 : 0;
  await startGame({ rules, opponent: state.opponent.value, breaker });
}

/** The computer would only make the same moves again, so undo passes over them. */
const undoTarget = computed(() => visits.value.slice(0, -1).findLastIndex((visit) => !isComputers(visit)));
export const canUndo = computed(() => undoTarget.value >= 0);

export async function undo(): Promise<void> {
  if (!canUndo.value) return;
  const { move, ...visit } = visits.value[undoTarget.value];
  const earlier = [...visits.value.slice(0, undoTarget.value), visit];
  if (visit.game === visits.value[visits.value.length - 1].game) visit.game.waits = false;
  if ((await goTo(earlier, move?.pass ? undefined : move)) === "refused") await resume();
}

export const canReplay = computed(
  () => !!last.value && !last.value.move.pass && phase.value !== "rolling" && phase.value !== "waiting",
);

export async function replay(): Promise<void> {
  const [shown, take] = [view.value, last.value];
  if (!shown || !take || !canReplay.value) return;
  const draft = isComputers(visits.value[visits.value.length - 1]) ? undefined : state.move.value;
  const current = takeOver();
  phase.value = "replaying";
  await roll(take, true);
  if (current()) settle(shown, take, draft);
}

export async function shareShot(): Promise<void> {
  const take = last.value;
  const link = take && (await ask("link", { position: take.position, move: take.move }));
  if (link) share(linkKey, link);
}

/** Plays the link's shot, and leaves its game to two people. Undo goes back to the game before. */
export async function openLink(link: string): Promise<void> {
  const opened = await ask("openLink", { link });
  if (!opened) return;
  const { position, move, exact, end } = opened;
  // A link ends with its checksum, which is enough to know it again.
  const game = { slot: newSlot(), source: link.slice(-32) };
  if ((await goTo([...visits.value, { position, opponent: null, game }], move)) !== "done") return;
  if (!exact) say({ text: () => words.value.troubles.otherPhysics });
  const current = takeOver();
  phase.value = "rolling";
  void (state.animated.value ? lineUp(move) : Promise.resolve()).then(
    () => void (current() && perform(move, end)),
  );
  await shelf.written();
}

/** Adds a stored game to the visits, unless it cannot be read. */
async function takeUp(found: (Keeping & { work: Work }) | undefined): Promise<boolean> {
  if (!found) return false;
  const { work, ...game } = found;
  if (work.version !== 2) {
    say({ problem: true, text: () => words.value.troubles.gameLost });
    return false;
  }
  const own = work.visits.map((visit) => ({ ...visit, game }));
  return (await goTo([...visits.value, ...own], work.draft, "gameLost")) !== "refused";
}

const games: Listing<Summary> = {
  shelf,
  title: () => words.value.recent.title,
  describe,
  open: async (id) => (await takeUp(await shelf.take(id))) || resume(),
};

export function showGames(): void {
  showRecent(games);
}

/** Takes up the game where it was left, in this visit to the page or an earlier one. */
export async function resume(): Promise<void> {
  if (visits.value.length > 0) {
    if ((await goTo(visits.value, leftDraft, "gameLost")) !== "refused") return;
  } else if (await takeUp(await shelf.recall())) return;
  const setup = { rack: "eight_ball", size: "seven_foot", seed: 0, frictionless: false } as const;
  await startGame({ rules: { setup, practice: false }, opponent: "beginner", breaker: 0 });
}

export function suspend(): void {
  leftDraft = state.aiming.value ? state.move.value : undefined;
  takeOver();
  phase.value = "waiting";
}
