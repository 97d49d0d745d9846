import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "../ui/button";
import { count } from "../ui/numbers";
import { Dialog, dialog } from "./dialog";
import { shellWords } from "./words";

const longLink = 8000;

function address(): string {
  return location.href.split("#")[0];
}

/** The link that the page was sent to. */
export function readLink(): { key: string; payload: string } | null {
  const fragment = location.hash.slice(1);
  if (!fragment) return null;
  const [key, ...rest] = fragment.split("=");
  return { key, payload: rest.join("=") };
}

/** Once it is stored, a link leaves the address bar, so that a reload keeps later work. */
export function dropLink(payload: string): void {
  if (readLink()?.payload === payload) history.replaceState(null, "", address());
}

function Share({ link }: { link: string }): JSX.Element {
  const t = shellWords.value;
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<boolean>();
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setCopied(false);
    }
  };
  return (
    <Dialog title={t.share}>
      <p>{t.linkHolds}</p>
      <div class="row">
        <input ref={field} type="text" readOnly autofocus aria-label={t.link} value={link} />
        <Button look="primary" icon="link" label={copied ? t.copied : t.copy} onClick={copy} />
      </div>
      {copied === false && <p role="alert">{t.copyByHand}</p>}
      {link.length > longLink && <p class="note">{t.linkIsLong(count(link.length))}</p>}
      {location.protocol === "file:" && <p class="note">{t.linkIsLocal}</p>}
    </Dialog>
  );
}

/** Shows a link that hands `payload` to the mode with that key. */
export function share(key: string, payload: string): void {
  dialog.value = <Share link={`${address()}#${key}=${payload}`} />;
}
