// Which stored work this tab shows, and which the other tabs do.

import { randomName } from "../ui/random-name";

/** Storage throws when it is full, and in browsers that are set to keep nothing. */
function quietly<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Of this visit. A duplicated tab inherits all of `sessionStorage`, so that cannot tell two tabs apart. */
const visit = randomName();

/** The name that version 0.1 stored this tab's work under. */
export function firstVersionName(): string | undefined {
  return quietly(() => sessionStorage.getItem("carom.tab")) ?? undefined;
}

/** A tab's hold on one piece of a mode's work. The claim of a tab that crashed stays, and costs a copy. */
export class Tab {
  readonly #prefix: string;
  #claimed: string | undefined;

  constructor(key: string) {
    this.#prefix = `carom.${key}`;
    addEventListener("pagehide", () => this.#release());
    addEventListener("pageshow", () => this.#claimed && this.show(this.#claimed));
  }

  /** What this tab showed before a reload, or the tab that it duplicates. */
  get shown(): string | undefined {
    return quietly(() => sessionStorage.getItem(`${this.#prefix}.shown`)) ?? undefined;
  }

  isElsewhere(id: string): boolean {
    return (quietly(() => localStorage.getItem(this.#claim(id))) ?? visit) !== visit;
  }

  show(id: string): void {
    this.#release();
    this.#claimed = id;
    quietly(() => sessionStorage.setItem(`${this.#prefix}.shown`, id));
    if (!this.isElsewhere(id)) quietly(() => localStorage.setItem(this.#claim(id), visit));
  }

  forget(id: string): void {
    quietly(() => localStorage.removeItem(this.#claim(id)));
  }

  /** A closing page cannot wait for the database, but it can leave a few words for its reload. */
  leaveNote(note: unknown): void {
    quietly(() => sessionStorage.setItem(`${this.#prefix}.note`, JSON.stringify(note)));
  }

  takeNote(): unknown {
    return quietly((): unknown => {
      const note = sessionStorage.getItem(`${this.#prefix}.note`);
      sessionStorage.removeItem(`${this.#prefix}.note`);
      return JSON.parse(note ?? "null");
    });
  }

  #claim(id: string): string {
    return `${this.#prefix}.open.${id}`;
  }

  #release(): void {
    if (this.#claimed && !this.isElsewhere(this.#claimed)) this.forget(this.#claimed);
  }
}
