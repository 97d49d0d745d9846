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
import { begin, holdTime, pause } from "./actions";
import { attempt, engine, outcome, playing, setup, tell } from "./engine";
import { label } from "./origin";
import { photograph } from "./stage/stage";
import { words } from "./words";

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

function announce({ balls, notices }: Opened, start = begin): Promise<unknown> {
  say({ text: () => words.value.files.opened(count(balls)), detail: notices.join("\n") });
  return start();
}

export async function openFile(file: File, options: ReadOptions = {}): Promise<void> {
  const { name } = file;
  const content = await file.arrayBuffer().catch(() => undefined);
  if (!content) return say({ problem: true, text: () => words.value.files.unreadable(name) });
  const reply = await outcome(engine.call("openFile", { name, content, label: `file:${name}`, ...options }));
  if (!(reply instanceof Refused)) return void (await announce(reply));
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
  const [link, ...options] = payload.split("&");
  // Otherwise a paused scene would run until the pause arrives.
  const resume = holdTime();
  const opened = await attempt(engine.call("openLink", { link, label: "link" }));
  if (opened) await announce(opened, options.includes("paused") ? pause : begin);
  else resume();
}

export async function shareScene(): Promise<void> {
  const link = await attempt(engine.call("link"));
  if (link !== undefined) share(linkKey, playing.value ? link : `${link}&paused`);
}

function fileName(extension: string): string {
  const name = label.value.replace(/^\w+:/, "").replace(/\.[^.]*$/, "");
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

export function savePicture(): void {
  photograph()?.toBlob((picture) => picture && download(fileName("png"), picture));
}
