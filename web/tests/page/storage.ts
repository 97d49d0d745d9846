// The page's database, as JSON: an object by key, with `{"bytes": BASE64}` for bytes and JSON for a key that is a list.

import { expect, type Page } from "@playwright/test";

export function readStore(page: Page, name: string): Promise<string> {
  return page.evaluate(async (name) => {
    const settled = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open(name));
    const store = database.transaction("work").objectStore("work");
    const [keys, values] = await Promise.all([
      settled(store.getAllKeys()),
      settled<unknown[]>(store.getAll()),
    ]);
    const all = Object.fromEntries(
      keys.map((key, i) => [typeof key === "string" ? key : JSON.stringify(key), values[i]]),
    );
    return JSON.stringify(all, (_, value: unknown) =>
      value instanceof Uint8Array
        ? { bytes: btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join("")) }
        : value,
    );
  }, name);
}

/** In the place of all that it has. */
export function writeStore(page: Page, name: string, json: string): Promise<unknown> {
  return page.evaluate(
    async ([name, json]) => {
      const all = JSON.parse(json, (_, value: { bytes?: string } | null) =>
        value?.bytes ? Uint8Array.from(atob(value.bytes), (character) => character.charCodeAt(0)) : value,
      ) as object;
      const opening = indexedDB.open(name);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const store = opening.result.transaction("work", "readwrite").objectStore("work");
      store.clear();
      for (const [key, value] of Object.entries(all)) {
        store.put(value, key.startsWith("[") ? (JSON.parse(key) as string[]) : key);
      }
      await new Promise((resolve) => (store.transaction.oncomplete = resolve));
    },
    [name, json],
  );
}

/** Makes every other transaction wait, as on a slow disk, until the page is left. */
export function holdStore(page: Page, name: string): Promise<void> {
  return page.evaluate(async (name) => {
    const opening = indexedDB.open(name);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction("work", "readwrite").objectStore("work");
    const busy = () => void (store.count().onsuccess = busy);
    busy();
  }, name);
}

/** Waits until so many stored experiments have all these values in their summary. */
export async function stored(page: Page, summary: object, count = 1): Promise<void> {
  const matching = async () =>
    Object.values(
      JSON.parse(await readStore(page, "carom.scene")) as Record<
        string,
        { summary?: Record<string, unknown> }
      >,
    ).filter((entry) => Object.entries(summary).every(([key, value]) => entry.summary?.[key] === value))
      .length;
  await expect.poll(matching, { intervals: [50] }).toBe(count);
}
