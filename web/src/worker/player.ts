// The world on show, and its moves through the history.

import { type Advance, type Measurements, type Outcome, type World } from "../../../bindings/wasm/src/api.js";
import { blankWorld, Chapter, Checkpoint, isPast, momentOf } from "./chapter.js";
import { inspectNextCollisions } from "./contact.js";
import { Experiment, type Place } from "./experiment.js";
import { catchUp, type Gauge, Gauges } from "./gauges.js";
import { History } from "./history.js";
import type { Collision, Contact, Edit, Labelled, Moment } from "./protocol.js";
import { approach, atOnce, checkpointBefore, until, type Work } from "./replay.js";

/** Beyond these, a list of the collisions would cost more than it shows. */
const mostListed = { balls: 5000, collisions: 2000 };

/** What has happened since the last frame. */
export interface News {
  setup: boolean;
  jumped: boolean;
  collisions: Collision[];
}

/** An experiment that starts with the world as it is. */
export function experimentOn(world: World, labelled: Labelled): Experiment {
  const first = new Chapter(undefined, momentOf(world), undefined);
  first.keep(world);
  return new Experiment(labelled, [first]);
}

export class Player {
  readonly history: History;
  readonly gauges = new Gauges();
  world = blankWorld();
  /** The world's. While an undo replays, the history may be at another experiment already. */
  experiment = experimentOn(this.world, {});
  chapter = this.experiment.last;
  /** The collision that the world stands on, after a step. */
  contact: Contact | null = null;
  /** That collision and the others that were resolved with it. */
  #together: Contact[] = [];
  /** The world from which the latest step began. */
  beforeContact: Checkpoint | undefined;
  /** Someone reads the measurements. */
  watched = false;
  #news: News = { setup: false, jumped: false, collisions: [] };
  /** In the last frame. Pockets change the number without an edit. */
  #shownBalls = 0;
  /** The first, empty world is nothing to go back to. */
  #blank = true;

  constructor(budget: number) {
    this.history = new History(budget, this.experiment);
  }

  get now(): Moment {
    return momentOf(this.world);
  }

  get place(): Place {
    const { chapter, now, contact, pending } = this;
    return {
      time: now.time,
      collisions: now.collisions - pending.length,
      chapter,
      contact: contact !== null,
    };
  }

  /** The collisions that the world has been through, but the steps have yet to show. */
  get pending(): Contact[] {
    return this.contact ? this.#together.slice(this.contact.together[0] + 1) : [];
  }

  measurements(): Measurements | null {
    return this.#gauge()?.meter.results() ?? null;
  }

  takeNews(): News {
    const news = this.#news;
    news.setup ||= this.world.size() !== this.#shownBalls;
    this.#shownBalls = this.world.size();
    this.#news = { setup: false, jumped: false, collisions: [] };
    return news;
  }

  /** Makes `world` free to be changed or freed. */
  release(): void {
    this.world = this.gauges.release(this.chapter, this.world);
  }

  /** Goes over to an experiment, and takes over its world. The old one is kept for an undo. */
  open(experiment: Experiment, chapter: Chapter, world: World): void {
    this.#leave();
    this.history.open(experiment, !this.#blank);
    this.#blank = false;
    this.release();
    this.world.free();
    this.world = world;
    this.#arrive(chapter);
  }

  undo(): Work {
    this.#leave();
    return this.goTo(this.history.undo());
  }

  redo(): Work {
    this.#leave();
    return this.goTo(this.history.redo());
  }

  /** The edits that an edit now would only add to, if it goes on with their gesture at the same moment. */
  amendable(gesture: string | undefined): readonly Edit[] | undefined {
    const { chapter, experiment } = this;
    const goesOn = gesture !== undefined && gesture === experiment.gesture;
    return goesOn && chapter === experiment.last && !isPast(this.now, chapter.start)
      ? chapter.edits
      : undefined;
  }

  /** Records what the edits have made of `world`. If they amend, they are all those of the chapter. */
  edited(edits: readonly Edit[], gesture: string | undefined, amends: boolean): void {
    const { experiment, chapter: edited } = this;
    const chapter = amends
      ? new Chapter(edited.parent, edited.start, edits, edited.joined)
      : new Chapter(edited, this.now, edits, gesture !== undefined && gesture === experiment.gesture);
    chapter.keep(this.world);
    this.history.add(chapter, amends);
    experiment.gesture = gesture;
    this.#blank = false;
    this.#arrive(chapter);
  }

  /** Plays on, through the edits that were recorded, until a limit or the deadline. */
  run(limits: Pick<Advance, "until" | "collisions">, deadline: number): Outcome {
    const { time } = this.now;
    const next = this.experiment.after(this.chapter);
    const edit = Math.max(next?.start.time ?? Infinity, time);
    const end = Math.min(limits.until ?? Infinity, edit);
    const listed = this.#news.collisions;
    const lists = this.world.size() <= mostListed.balls && listed.length < mostListed.collisions;
    const list = (batch: Collision[]): void => {
      listed.push(...batch.slice(0, mostListed.collisions - listed.length));
    };
    this.contact = null;
    const gauge = this.#gauge(end > time);
    const outcome = (gauge?.world === this.world ? gauge.meter : this.world).advance({
      until: next ? end : limits.until,
      collisions: limits.collisions,
      onCollisions: lists ? list : undefined,
      keepGoing: until(deadline),
    });
    this.history.note(this.chapter, this.world);
    if (!next || this.world.time() < edit || outcome.stopReason === "collisions") return outcome;
    this.release();
    atOnce(checkpointBefore(this.history, next, next.start)).restore(this.world);
    this.#arrive(next);
    return { ...outcome, stopReason: "interrupted" };
  }

  *goTo(place: Place): Work {
    if (place.contact) yield* this.stepTo(place.chapter, place.collisions);
    else yield* this.reach(place.chapter, place);
  }

  /** Goes to a moment of a chapter. Either part may be Infinity, and then the other decides. */
  *reach(chapter: Chapter, goal: Moment): Work {
    const checkpoint = yield* checkpointBefore(this.history, chapter, goal);
    this.release();
    if (chapter !== this.chapter || isPast(this.now, goal) || isPast(checkpoint, this.now)) {
      checkpoint.restore(this.world);
    }
    while (true) {
      const more = approach(this.world, goal);
      this.#arrive(chapter);
      this.history.note(chapter, this.world);
      if (!more) return;
      yield;
    }
  }

  /** Goes through the chapter's collision of that number, if there is one. */
  *stepTo(chapter: Chapter, collision: number): Work<Contact | null> {
    const isInspected = (): boolean => {
      const later = this.now.collisions - collision;
      return chapter === this.chapter && this.contact !== null && later >= 0 && later < this.#together.length;
    };
    if (!isInspected()) {
      if (chapter !== this.chapter || collision !== this.now.collisions + 1) {
        yield* this.reach(chapter, { time: Infinity, collisions: collision - 1 });
      }
      if (this.now.collisions >= collision) {
        // It came together with the one before, so the inspection has to begin before that instant.
        const time = this.now.time * (1 - 2 * Number.EPSILON);
        yield* this.reach(
          chapter,
          time <= chapter.start.time ? chapter.start : { time, collisions: Infinity },
        );
      }
      do this.#inspect();
      while (this.contact && this.now.collisions < collision);
    }
    if (isInspected()) this.contact = this.#together.at(collision - this.now.collisions - 1)!;
    return this.contact;
  }

  #inspect(): void {
    this.release();
    this.beforeContact?.free();
    this.beforeContact = Checkpoint.of(this.world);
    this.#together = inspectNextCollisions(this.world);
    this.contact = this.#together.at(0) ?? null;
    this.history.note(this.chapter, this.world);
    this.#news.collisions.push(...this.#together);
  }

  /**
   * The chapter's gauge. One that has fallen behind measures what it has missed, and then its world is the one
   * on show again. Playing from before its beginning starts a new one.
   */
  #gauge(plays = false): Gauge | undefined {
    const { chapter, world, experiment } = this;
    const gauge = this.gauges.of(chapter);
    if (gauge?.world === world) return gauge;
    if (!gauge || (plays && world.time() < gauge.from)) {
      experiment.measured ||= this.watched;
      // A meter counts on the same balls throughout.
      return experiment.measured && world.pockets().length === 0
        ? this.gauges.start(chapter, world)
        : undefined;
    }
    if (catchUp(gauge, world)) {
      world.free();
      this.world = gauge.world;
    }
    return gauge;
  }

  #leave(): void {
    this.experiment.place = this.place;
  }

  /** After any move other than playing. */
  #arrive(chapter: Chapter): void {
    this.#news = { setup: this.#news.setup || chapter !== this.chapter, jumped: true, collisions: [] };
    this.experiment = this.history.current;
    this.chapter = chapter;
    this.contact = null;
  }
}
