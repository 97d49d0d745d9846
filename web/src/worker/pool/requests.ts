// Answers the requests of the game of pool.

import { pool } from "../../../../bindings/wasm/src/api.js";
import { call, toJson } from "../../../../bindings/wasm/src/native.js";
import { decodeLink, encodeLink } from "../link.js";
import { refuse, toRefusal } from "../refusal.js";
import { using } from "../using.js";
import { filmOf } from "./film.js";
import { firstAim, guideFor } from "./guide.js";
import type { Attempt, PoolArgument, PoolKind, PoolReply, Position, Rules, Vec2, View } from "./protocol.js";

/** A link holds this as JSON. It has the position and not the game so far, which a new physics could spoil. */
interface Link extends Attempt {
  physics_revision: number;
  state_hash: string;
  /** Links of version 0.1 lack it. */
  after?: Position;
}

const linkVersion = 1;

let regulation: ReturnType<typeof pool.ball>[] | undefined;

function regulationBalls(): NonNullable<typeof regulation> {
  return (regulation ??= Array.from({ length: 16 }, (_, number) => pool.ball(number, [0, 0])));
}

function inGame<Result>({ rules, balls, status }: Position, use: (game: pool.Game) => Result): Result {
  const models = regulationBalls();
  const placed = balls.map(([number, x, y]) => ({ ...models[number], position: [x, y] as const }));
  return using(new pool.Game(rules, { balls: placed, status }), use);
}

/** All but the two arguments comes from the engine, whatever a link or a stored game held. */
function viewOf(game: pool.Game, { setup, practice }: Rules, shots: number): View {
  const models = regulationBalls();
  const { rack = "eight_ball", size = "nine_foot", seed = 1, frictionless } = setup;
  const balls = (game.table().balls ?? []).map(({ species, position }): Position["balls"][0] => [
    models.findIndex((model) => model.species === species),
    ...position,
  ]);
  const rules = {
    setup: { rack, size, seed: Number(seed), frictionless: !!frictionless },
    practice: !!practice,
  };
  return {
    position: { rules, balls, status: game.status(), shots: shots >>> 0 },
    targets: game.targets(),
    angle: firstAim(game),
    geometry: pool.geometry(size),
    radius: models[0].radius,
    colors: models.map(({ color }) => color ?? "#ffffff"),
  };
}

/** Tries rings around the point, from the inside out. */
function nearestPlace(game: pool.Game, { rules, status }: Position, point: Vec2): Vec2 | null {
  const { low, high, headSpot } = pool.geometry(rules.setup.size);
  const { radius } = regulationBalls()[0];
  const right = status.hand === "behind_head_string" ? headSpot[0] : high[0] - radius;
  const x = Math.max(low[0] + radius, Math.min(right, point[0]));
  const y = Math.max(low[1] + radius, Math.min(high[1] - radius, point[1]));
  if (game.canPlace([x, y])) return [x, y];
  for (let distance = 0.002; distance < 4 * radius; distance += 0.002) {
    for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 18) {
      const place = [x + distance * Math.cos(angle), y + distance * Math.sin(angle)] as const;
      if (game.canPlace(place)) return place;
    }
  }
  return null;
}

const handlers: { [K in PoolKind]: (what: PoolArgument<K>) => PoolReply<K> | Promise<PoolReply<K>> } = {
  rack({ rules, breaker }) {
    const view = using(new pool.Game(rules), (game) => viewOf(game, rules, 0));
    view.position.status.player = breaker;
    return view;
  },

  look: ({ position }) => inGame(position, (game) => viewOf(game, position.rules, position.shots)),

  place: ({ position, point }) => inGame(position, (game) => nearestPlace(game, position, point)),

  guide({ position, move, whole }) {
    const numbers = position.balls.map(([number]) => number);
    return inGame(position, (game) => guideFor(game.play(move), numbers, whole));
  },

  play: ({ position, move }) =>
    inGame(position, (game) => {
      const { shot, ...turn } = game.play(move);
      const after = viewOf(game, position.rules, position.shots + 1);
      return { turn, film: filmOf(shot, 60), stateHash: shot.stateHash, after };
    }),

  think({ position, strength }) {
    const seed = (position.rules.setup.seed + position.shots) % 2 ** 32;
    return inGame(position, (game) => pool.chooseMove(game, strength, seed));
  },

  link({ position, move }) {
    const link = inGame(position, (game): Link => {
      const state_hash = game.play(move).shot.stateHash;
      const after = viewOf(game, position.rules, position.shots + 1).position;
      return { position, move, physics_revision: call("physics_revision"), state_hash, after };
    });
    return encodeLink(linkVersion, toJson(link));
  },

  async openLink({ link }) {
    const { content } = await decodeLink(link, linkVersion);
    try {
      const { position, move, state_hash, after } = JSON.parse(new TextDecoder().decode(content)) as Link;
      return inGame(position, (game) => {
        const before = viewOf(game, position.rules, position.shots).position;
        const exact = game.play(move).shot.stateHash === state_hash;
        const end =
          !exact && after ? inGame(after, (left) => viewOf(left, position.rules, after.shots)) : undefined;
        return { position: before, move: game.moves()[0], exact, end };
      });
    } catch (error) {
      refuse("bad_link", toRefusal(error).message);
    }
  },
};

export function answerPool({ kind, argument }: { kind: PoolKind; argument: unknown }): unknown {
  return handlers[kind](argument as never);
}
