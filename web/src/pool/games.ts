// The stored games: one piece of work for each.

import { type Item, Shelf } from "../shell/shelf";
import type { Move, Rules, Strength, View } from "../worker/pool/protocol";
import type { Visit } from "./state";
import { TableCamera } from "./table/camera";
import { drawTable } from "./table/furniture";
import { disc, fill } from "./table/shapes";
import { words } from "./words";
import type { Who } from "./words/en";

export const linkKey = "pool";

type StoredVisit = Omit<Visit, "game">;

export interface Work {
  version: 2;
  visits: StoredVisit[];
  /** The move that was being prepared. */
  draft?: Move;
}

export interface Summary {
  rules: Rules;
  opponent: Strength | null;
  shots: number;
  winner: number | null;
}

function itemOf(visits: StoredVisit[], draft?: Move): Item<Summary, Work> {
  const { position, opponent } = visits[visits.length - 1];
  const summary = { rules: position.rules, opponent, shots: position.shots, winner: position.status.winner };
  return { summary, work: { version: 2, visits, draft } };
}

/** Version 0.1 stored all games of a tab as one list, in which a visit with no move ends a game. */
function migrate(stored: unknown): Item<Summary, Work>[] {
  const games: StoredVisit[][] = [[]];
  for (const visit of (stored as { visits?: StoredVisit[] }).visits ?? []) {
    if (!visit?.position?.status) continue;
    games[games.length - 1].push(visit);
    if (!visit.move) games.push([]);
  }
  return games
    .filter((visits) => visits.length > 0)
    .map((visits) => ({ ...itemOf(visits), source: visits.length === 1 ? "rack" : undefined }));
}

export function gameShelf(showList: () => unknown): Shelf<Summary, Work> {
  return new Shelf(linkKey, { migrate, showList });
}

const pictures = new WeakMap<View, string>();

function pictureOf({ geometry, position, colors, radius }: View): string {
  const [width, height] = [288, 184];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d")!;
  const camera = new TableCamera(width, height, 1, [geometry.table.width, geometry.table.height]);
  drawTable(context, camera, geometry, position.rules.setup.frictionless);
  for (const [number, x, y] of position.balls) {
    disc(context, [x, y], 1.3 * radius);
    fill(context, colors[number]);
  }
  return canvas.toDataURL("image/webp");
}

/** Stores the game that the last of the visits belongs to. `shown` is that visit's position. */
export function storeGame(shelf: Shelf<Summary, Work>, visits: Visit[], shown: View, draft?: Move): void {
  const { game } = visits[visits.length - 1];
  shelf.hold(game.slot);
  if (game.waits) return;
  if (!pictures.has(shown)) pictures.set(shown, pictureOf(shown));
  const own = visits
    .filter((visit) => visit.game === game)
    .map(({ position, opponent, move }) => ({ position, opponent, move }));
  void shelf.put(game.slot, { ...itemOf(own, draft), picture: pictures.get(shown), source: game.source });
}

export function describe({ rules, opponent, shots, winner }: Summary): { title: string; facts: string[] } {
  const t = words.value;
  const against = rules.practice
    ? t.practice
    : opponent
      ? t.recent.against(t.strengths[opponent])
      : t.setup.ways.two;
  const players: Who[] = opponent ? ["you", "computer"] : ["first", "second"];
  const result = winner === null ? [] : [rules.practice ? t.recent.cleared : t.recent.won(players[winner])];
  return { title: `${t.racks[rules.setup.rack]} · ${against}`, facts: [t.shots(shots), ...result] };
}
