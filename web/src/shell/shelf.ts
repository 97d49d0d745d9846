// A mode's work in the browser's database. Nothing leaves it but by the user's wish.

import { signal } from "@preact/signals";
import { createStore, promisifyRequest, type UseStore } from "idb-keyval";
import { randomName } from "../ui/random-name";
import { say } from "./messages";
import { firstVersionName, Tab } from "./tab";
import { shellWords } from "./words";

/** What the list shows of a piece of work. */
export interface Cover<Summary> {
  summary: Summary;
  /** A data URL. */
  picture?: string;
  /** Set while it is only what was opened, and so no work. It takes the place of others from that source. */
  source?: string;
}

export interface Entry<Summary> extends Cover<Summary> {
  id: string;
  /** Changes with each write. */
  stamp: string;
  /** Milliseconds since 1970. */
  savedAt: number;
}

/** A place on the shelf. Writing to one that another tab has, or has written to since, takes a new place. */
export interface Slot {
  id: string;
  stamp?: string;
}

/** How a piece of work that is open gets stored. */
export interface Keeping {
  slot: Slot;
  source?: string;
  /** Not until the user does more than watch. */
  waits?: boolean;
}

export interface Item<Summary, Work> extends Cover<Summary> {
  work: Work;
}

interface Options<Summary, Work> {
  /** What version 0.1 stored for a tab, oldest first. */
  migrate: (stored: unknown) => Item<Summary, Work>[];
  showList: () => unknown;
}

export function newSlot(): Slot {
  return { id: randomName() };
}

const request = <T>(pending: IDBRequest): Promise<T> => promisifyRequest(pending as IDBRequest<T>);

/** The database has `["entry", id]` and `["work", id]` for each piece, so that a list reads no work. */
export class Shelf<Summary, Work> {
  readonly tab: Tab;
  /** The id of what is on the table. */
  readonly shown = signal<string | undefined>(undefined);
  /** Counts the writes and removals. */
  readonly changes = signal(0);
  readonly #store: UseStore;
  readonly #options: Options<Summary, Work>;
  /** What the browser would not take. It is listed all the same, for as long as the page is open. */
  readonly #unstored = new Map<string, { slot: Slot; entry: Entry<Summary>; work: Work }>();
  #held: Slot | undefined;
  #queue: Promise<unknown> | undefined;

  constructor(key: string, options: Options<Summary, Work>) {
    this.tab = new Tab(key);
    this.#store = createStore(`carom.${key}`, "work");
    this.#options = options;
    addEventListener("beforeunload", (event) => {
      if ([...this.#unstored.values()].some(({ entry }) => !entry.source)) event.preventDefault();
    });
  }

  /** The latest first. */
  async list(): Promise<Entry<Summary>[]> {
    const stored = await this.#inTurn("readonly", (store) => this.#entries(store)).catch(() => []);
    return [
      ...stored.filter(({ id }) => !this.#unstored.has(id)),
      ...[...this.#unstored.values()].map(({ entry }) => entry),
    ].sort((a, b) => b.savedAt - a.savedAt);
  }

  isStored(id: string): boolean {
    return !this.#unstored.has(id);
  }

  async take(id: string): Promise<(Keeping & { work: Work }) | undefined> {
    const stored = await this.#inTurn("readonly", async (store) => {
      const entry = await request<Entry<Summary> | undefined>(store.get(["entry", id]));
      return (
        entry && {
          slot: { id, stamp: entry.stamp },
          entry,
          work: await request<Work>(store.get(["work", id])),
        }
      );
    }).catch(() => undefined);
    const found = this.#unstored.get(id) ?? stored;
    return found && { slot: { ...found.slot }, source: found.entry.source, work: found.work };
  }

  /** What this tab showed last or, in a new tab, the latest, which another tab may still have. */
  async recall(): Promise<(Keeping & { work: Work }) | undefined> {
    const entries = await this.list();
    const own = entries.find(({ id }) => id === this.tab.shown);
    const latest = own ?? entries.at(0);
    const taken = latest && (await this.take(latest.id));
    return taken && { ...taken, waits: !own };
  }

  /** Says that this is on the table. */
  hold(slot: Slot): void {
    this.#held = slot;
    this.tab.show(slot.id);
    this.shown.value = slot.id;
  }

  async put(slot: Slot, { work, ...cover }: Item<Summary, Work>, savedAt = Date.now()): Promise<void> {
    const stamp = randomName();
    try {
      await this.#inTurn(
        "readwrite",
        async (store) => {
          const before = await request<Entry<Summary> | undefined>(store.get(["entry", slot.id]));
          if (before && (before.stamp !== slot.stamp || this.tab.isElsewhere(slot.id))) this.#move(slot);
          if (cover.source && !before) {
            for (const { id, source } of await this.#entries(store)) {
              if (source === cover.source && !this.tab.isElsewhere(id)) this.#delete(store, id);
            }
          }
          this.#write(store, { ...cover, id: slot.id, stamp, savedAt }, work);
        },
        () => (slot.stamp = stamp),
      );
      this.#unstored.delete(slot.id);
    } catch (error) {
      if (this.#unstored.size === 0) this.#warn(error);
      for (const [id, { entry }] of this.#unstored) {
        if (cover.source && entry.source === cover.source) this.#unstored.delete(id);
      }
      this.#unstored.set(slot.id, { slot, entry: { ...cover, id: slot.id, stamp, savedAt }, work });
    }
    this.changes.value++;
  }

  /** Settles once all that has been put so far is written, or refused. */
  async written(): Promise<void> {
    await this.#queue;
  }

  /** Then tries again what there was no room for. */
  async remove(ids: string[]): Promise<void> {
    for (const id of ids) this.#unstored.delete(id);
    await this.#inTurn("readwrite", (store) => ids.forEach((id) => this.#delete(store, id))).catch(
      () => null,
    );
    this.changes.value++;
    for (const { slot, entry, work } of [...this.#unstored.values()]) {
      void this.put(slot, { ...entry, work }, entry.savedAt);
    }
  }

  #move(slot: Slot): void {
    this.#unstored.delete(slot.id);
    Object.assign(slot, newSlot());
    if (slot === this.#held) this.hold(slot);
  }

  #entries(store: IDBObjectStore): Promise<Entry<Summary>[]> {
    return request(store.getAll(IDBKeyRange.bound(["entry"], ["entry", []])));
  }

  #write(store: IDBObjectStore, entry: Entry<Summary>, work: Work): void {
    store.put(work, ["work", entry.id]);
    store.put(entry, ["entry", entry.id]);
  }

  #delete(store: IDBObjectStore, id: string): void {
    store.delete(["entry", id]);
    store.delete(["work", id]);
    this.tab.forget(id);
  }

  /** One transaction after the other, each whole or not at all. */
  #inTurn<T>(
    mode: IDBTransactionMode,
    use: (store: IDBObjectStore) => T | Promise<T>,
    then?: () => void,
  ): Promise<T> {
    const transact = <R>(
      access: IDBTransactionMode,
      work: (store: IDBObjectStore) => R | Promise<R>,
    ): Promise<R> =>
      this.#store(
        access,
        async (store) => (await Promise.all([work(store), promisifyRequest(store.transaction)]))[0],
      );
    this.#queue ??= Promise.resolve()
      .then(() => transact("readwrite", (store) => this.#migrate(store)))
      .catch(() => null);
    const result = this.#queue.then(() => transact(mode, use));
    this.#queue = result.then(then, () => null);
    return result;
  }

  /** Version 0.1 kept the work of each tab under the tab's name, and those names under "tabs", latest first. */
  async #migrate(store: IDBObjectStore): Promise<void> {
    const names = (await request<string[] | undefined>(store.get("tabs"))) ?? [];
    let savedAt = Date.now() - 1000;
    for (const name of names.toReversed()) {
      const stored = await request<unknown>(store.get(name));
      for (const { work, ...cover } of stored ? this.#options.migrate(stored) : []) {
        const id = randomName();
        this.#write(store, { ...cover, id, stamp: id, savedAt: savedAt++ }, work);
        if (name === firstVersionName()) this.tab.show(id);
      }
      store.delete(name);
    }
    if (names.length > 0) store.delete("tabs");
  }

  #warn(error: unknown): void {
    const t = shellWords;
    if (error instanceof DOMException && error.name === "QuotaExceededError") {
      const offer = { label: () => t.value.recent.makeRoom, take: this.#options.showList };
      say({ problem: true, text: () => t.value.storageFull, offer });
    } else say({ problem: true, text: () => t.value.cannotKeep });
  }
}
