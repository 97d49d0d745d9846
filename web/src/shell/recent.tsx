// The list of a mode's stored work.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/button";
import { Icon } from "../ui/icon";
import { Dialog, dialog } from "./dialog";
import { language } from "./language";
import type { Entry, Shelf } from "./shelf";
import { shellWords } from "./words";

import "./recent.css";

/** How a mode lists its work. */
export interface Listing<Summary> {
  shelf: Shelf<Summary, unknown>;
  title: () => string;
  describe: (summary: Summary) => { title: string; facts: string[] };
  open: (id: string) => unknown;
}

const entriesOnPage = 30;

function whenText(savedAt: number): string {
  const locale = language.value === "en" ? "en-GB" : "zh-Hans";
  const minutes = Math.floor((Date.now() - savedAt) / 60_000);
  if (minutes < 1) return shellWords.value.recent.justNow;
  if (minutes < 60) return new Intl.RelativeTimeFormat(locale).format(-minutes, "minute");
  return new Date(savedAt).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

export function useEntries<Summary>(shelf: Shelf<Summary, unknown>): Entry<Summary>[] | undefined {
  const [entries, setEntries] = useState<Entry<Summary>[]>();
  useEffect(() => void shelf.list().then(setEntries), [shelf.changes.value]);
  return entries;
}

export function RecentCard<Summary>(props: {
  listing: Listing<Summary>;
  entry: Entry<Summary>;
  removed?: boolean;
}): JSX.Element {
  const t = shellWords.value.recent;
  const { listing, entry, removed } = props;
  const { title, facts } = listing.describe(entry.summary);
  const shown = entry.id === listing.shelf.shown.value;
  const open = (): void => {
    dialog.value = null;
    if (!shown) listing.open(entry.id);
  };
  return (
    <button type="button" class="card recent-card" aria-current={shown} disabled={removed} onClick={open}>
      <div class="recent-picture">
        {entry.picture ? <img src={entry.picture} alt="" /> : <Icon name="recent" />}
      </div>
      <strong>{title}</strong>
      <span>
        {facts.join(" · ")}
        <br />
        {removed ? t.removed : shown ? t.onTable : whenText(entry.savedAt)}
        {!listing.shelf.isStored(entry.id) && <em> · {t.unstored}</em>}
      </span>
    </button>
  );
}

/** What is removed stays in sight, and can be kept after all, until the list closes. */
function Recent<Summary>({ listing }: { listing: Listing<Summary> }): JSX.Element {
  const t = shellWords.value.recent;
  const { shelf } = listing;
  const entries = useEntries(shelf);
  const [shownCount, setShownCount] = useState(entriesOnPage);
  const [removed, setRemoved] = useState<string[]>([]);
  const doomed = useRef(removed);
  doomed.current = removed;
  useEffect(() => () => void (doomed.current.length > 0 && shelf.remove(doomed.current)), []);

  const toggle = (id: string): void =>
    setRemoved(removed.includes(id) ? removed.filter((other) => other !== id) : [...removed, id]);
  return (
    <Dialog title={listing.title()}>
      <p class="note">{entries?.length === 0 ? t.empty : t.where}</p>
      <ul class="recent">
        {entries?.slice(0, shownCount).map((entry) => {
          const isRemoved = removed.includes(entry.id);
          const { title } = listing.describe(entry.summary);
          return (
            <li key={entry.id}>
              <RecentCard listing={listing} entry={entry} removed={isRemoved} />
              {entry.id !== shelf.shown.value && (
                <Button
                  terse
                  icon={isRemoved ? "undo" : "remove"}
                  label={isRemoved ? t.keep(title) : t.remove(title)}
                  onClick={() => toggle(entry.id)}
                />
              )}
            </li>
          );
        })}
      </ul>
      {entries && entries.length > shownCount && (
        <Button look="filled" label={t.older} onClick={() => setShownCount(shownCount + entriesOnPage)} />
      )}
    </Dialog>
  );
}

export function showRecent<Summary>(listing: Listing<Summary>): void {
  dialog.value = <Recent listing={listing} />;
}
