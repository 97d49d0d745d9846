import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog, dialog } from "../shell/dialog";
import { download } from "../shell/download";
import { share } from "../shell/links";
import { say } from "../shell/messages";
import { shellWords } from "../shell/words";
import { Button } from "../ui/button";
import { Segments } from "../ui/choices";
import { count, parseNumber } from "../ui/numbers";
import { Refused } from "../worker/client";
import type { Boundary, Opened, ReadOptions } from "../worker/protocol";
import { holdTime } from "./actions";
import { attempt, engine, outcome, setup, tell } from "./engine";
import { opening, store } from "./keeping";
import { label } from "./origin";
import { photograph } from "./stage/stage";
import { currentView } from "./view";
import { words } from "./words";
import { carryOn } from "./work";

export const linkKey = "scene";

function AskForTable({ file }: { file: File }): JSX.Element {
  const t = words.value;
  const table = setup.value?.table;
  const [boundary, setBoundary] = useState<Boundary>("walls");
  const [wrong, setWrong] = useState(false);
  const submit = (form: HTMLFormElement): void => {
    const data = new FormData(form);
    const [width, height] = ["width", "height"].map((side) => parseNumber(data.get(side) as string) ?? 0);
    if (width <= 0 || height <= 0) return setWrong(true);
    dialog.value = null;
    void openFile(file, { tableSize: [width, height], boundary });
  };
  return (
    <Dialog title={t.files.whichTable}>
      <p class="file-name">{t.files.needsTable(file.name)}</p>
      <form
        class="group"
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <div class="fields">
          {(["width", "height"] as const).map((side) => (
            <div class="field" key={side}>
              <label for={`file-${side}`}>{t.edit[side]}</label>
              <input
                id={`file-${side}`}
                type="text"
                inputMode="decimal"
                name={side}
                autofocus={side === "width"}
                defaultValue={String(table?.[side] ?? 1)}
              />
            </div>
          ))}
        </div>
        {wrong && (
          <p class="problem" role="alert">
            {t.edit.mustBePositive}
          </p>
        )}
        <Segments
          label={t.edit.boundary}
          options={t.edit.boundaries}
          value={boundary}
          onChange={setBoundary}
        />
        <div class="row">
          <button class="button primary">{t.files.openIt}</button>
          <Button look="filled" label={shellWords.value.cancel} onClick={() => (dialog.value = null)} />
        </div>
      </form>
    </Dialog>
  );
}

/** `open` sends the request. A scene on its own starts to play, unless `paused`. */
async function openWith(
  source: string,
  open: (key: string) => Promise<Opened | null>,
  paused = false,
): Promise<Refused | undefined> {
  let refusal: Refused | undefined;
  await opening({ source }, async (key) => {
    // Otherwise a paused scene would run until the pause arrives.
    const resume = holdTime();
    const reply = await outcome(open(key));
    if (reply instanceof Refused) {
      refusal = reply;
      return resume();
    }
    if (!reply) return;
    say({ text: () => words.value.files.opened(count(reply.balls)), detail: reply.notices.join("\n") });
    return carryOn(reply, reply.experiment ? (reply.experiment.view ?? {}) : { playing: !paused });
  });
  return refusal;
}

export async function openFile(file: File, options: ReadOptions = {}): Promise<void> {
  const { name, size, lastModified } = file;
  const content = await file.arrayBuffer().catch(() => undefined);
  if (!content) return say({ problem: true, text: () => words.value.files.unreadable(name) });
  const reply = await openWith(JSON.stringify([name, size, lastModified, options]), (key) =>
    engine.call("openFile", { name, content, key, label: `file:${name}`, ...options }),
  );
  if (!reply) return;
  if (reply.reason === "needs_table") dialog.value = <AskForTable file={file} />;
  else if (reply.reason !== "needs_separate") tell(reply);
  else {
    say({
      problem: true,
      text: () => words.value.refusals.needs_separate,
      detail: reply.message,
      offer: {
        label: () => words.value.files.separate,
        take: () => openFile(file, { ...options, separate: true }),
      },
    });
  }
}

export function chooseFile(): void {
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  picker.onchange = () => void (picker.files?.[0] && openFile(picker.files[0]));
  picker.click();
}

export async function openLink(payload: string): Promise<void> {
  // Only version 1 has options. A link ends with its checksum, which is enough to know it again.
  const [link, ...options] = payload.split("&");
  const open = (key: string): Promise<Opened | null> => engine.call("openLink", { link, key, label: "link" });
  const refusal = await openWith(link.slice(-32), open, options.includes("paused"));
  if (refusal) tell(refusal);
  else await store();
}

export async function shareScene(): Promise<void> {
  const link = await outcome(engine.call("link", { view: currentView() }));
  if (!(link instanceof Refused)) share(linkKey, link);
  else if (link.reason !== "too_large") tell(link);
  else {
    const offer = { label: () => words.value.files.saveExperiment, take: saveExperiment };
    say({ problem: true, text: () => words.value.files.tooLargeForLink, offer });
  }
}

function fileName(extension: string): string {
  const name = label.value.replace(/^\w+:/, "").replace(/(\.experiment)?\.[^.]*$/, "");
  return `${label.value.startsWith("file:") ? "" : "carom-"}${name || "scene"}.${extension}`;
}

export async function saveScene(): Promise<void> {
  const text = await attempt(engine.call("save"));
  if (text !== undefined) download(fileName("json"), new Blob([text], { type: "application/json" }));
}

export async function saveBalls(): Promise<void> {
  const saved = await attempt(engine.call("saveCsv"));
  if (!saved) return;
  download(fileName("csv"), new Blob([saved.text], { type: "text/csv" }));
  if (saved.notices.length === 0) return;
  say({
    text: () => words.value.files.onlyBalls,
    detail: saved.notices.join("\n"),
    offer: { label: () => words.value.files.saveJson, take: saveScene },
  });
}

export async function saveExperiment(): Promise<void> {
  const text = await attempt(engine.call("saveExperiment", { view: currentView() }));
  if (text !== undefined)
    download(fileName("experiment.json"), new Blob([text], { type: "application/json" }));
}

export function savePicture(): void {
  photograph()?.toBlob((picture) => picture && download(fileName("png"), picture));
}
