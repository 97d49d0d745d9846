import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/button";
import { count, steady } from "../ui/numbers";
import { Panel } from "../ui/panel";
import { closePanel, togglePanel } from "./actions";
import { calmFrame, contact, unanswered } from "./engine";
import { openFile } from "./files";
import { partnerOf } from "./inspector/figures";
import { Inspector } from "./inspector/inspector";
import { describe, label } from "./origin";
import { BallTable } from "./panels/ball-table";
import { Charts } from "./panels/charts";
import { Editor } from "./panels/editor";
import { Gallery } from "./panels/gallery";
import { ViewOptions, ZoomButtons } from "./panels/view-options";
import { PiCounter } from "./pi-counter";
import { Stage } from "./stage/stage";
import { inspected, panel, panelNames, selected, tool, toolNames, type PanelName } from "./state";
import { Transport } from "./transport";
import { words } from "./words";

const panels: Record<PanelName, ComponentType> = {
  scenes: Gallery,
  edit: Editor,
  view: ViewOptions,
  charts: Charts,
  data: BallTable,
};

/** One line on what to do next or, with nothing in hand, on what to watch for. */
function Caption(): JSX.Element {
  const t = words.value.hints;
  const { watch, lang } = describe(label.value);
  const hint = (): string | undefined => {
    if (tool.value !== "select" && !inspected.value) return t[tool.value];
    if (contact.value) {
      const { ball, other } = contact.value;
      const kind = partnerOf(contact.value);
      const meeting = kind === "ball" ? t.ballsMeet(ball, other) : t.wallMet(ball, kind);
      return inspected.value ? meeting : t.inspectIt(meeting);
    }
    return selected.value === null ? undefined : t.selected(selected.value);
  };
  const text = hint();
  return (
    <p id="caption" class="caption" aria-live="polite" lang={text ? undefined : lang}>
      <span>{text ?? watch}</span>
    </p>
  );
}

function Readouts(): JSX.Element {
  const t = words.value.readouts;
  const frame = calmFrame.value;
  const values = {
    balls: count(frame?.setup.ids.length ?? 0),
    collisions: count(frame?.totals.collisions ?? 0),
    energy: steady(frame?.totals.energy ?? 0, 6),
  };
  return (
    <dl class="readouts">
      {(["balls", "collisions", "energy"] as const).map((name) => (
        <div key={name}>
          <dt>{name === "energy" && frame?.setup.gravity.some(Boolean) ? t.totalEnergy : t[name]}</dt>
          <dd id={`readout-${name}`}>{values[name]}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Only long work shows it. */
function Progress(): JSX.Element | null {
  const waiting = unanswered.value > 0;
  const [long, setLong] = useState(false);
  useEffect(() => {
    setLong(false);
    const timer = waiting ? setTimeout(() => setLong(true), 400) : undefined;
    return () => clearTimeout(timer);
  }, [waiting]);
  return waiting && long ? (
    <div class="progress" role="progressbar" aria-label={words.value.working} />
  ) : null;
}

function Tools(): JSX.Element {
  const t = words.value.tools;
  return (
    <div class="tools" role="group" aria-label={t.title}>
      {toolNames.map((name, index) => (
        <Button
          key={name}
          icon={name}
          label={t[name]}
          keys={String(index + 1)}
          pressed={tool.value === name}
          disabled={inspected.value !== null}
          onClick={() => (tool.value = name)}
        />
      ))}
      <div class="zoom">{!inspected.value && <ZoomButtons />}</div>
    </div>
  );
}

function DropZone(): JSX.Element | null {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void =>
      addEventListener(type, handle, { signal: listening.signal });
    on("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    });
    on("dragleave", (event) => event.relatedTarget ?? setOver(false));
    on("drop", (event) => {
      setOver(false);
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      void openFile(file);
    });
    return () => listening.abort();
  }, []);
  return over ? <div class="drop-zone">{words.value.files.drop}</div> : null;
}

function Side(): JSX.Element | null {
  if (inspected.value) return <Inspector contact={inspected.value} />;
  if (!panel.value) return null;
  const Contents = panels[panel.value];
  return (
    <Panel key={panel.value} title={words.value.panels[panel.value]} onClose={closePanel}>
      <Contents />
    </Panel>
  );
}

export function Workbench(): JSX.Element {
  const t = words.value.panels;
  const inspecting = inspected.value !== null;
  return (
    <main class={`sandbox ${inspecting ? "inspecting" : ""}`}>
      <Tools />
      <Caption />
      <Readouts />
      <div class="floor">
        {label.value === "preset:pi" && !inspecting && <PiCounter />}
        <Stage />
        <Progress />
      </div>
      <Transport />
      <nav class="tabs" aria-label={t.title}>
        {panelNames.map((name) => (
          <Button
            key={name}
            id={`tab-${name}`}
            icon={name}
            label={t[name]}
            expanded={panel.value === name && !inspecting}
            onClick={() => togglePanel(name)}
          />
        ))}
      </nav>
      <Side />
      <DropZone />
    </main>
  );
}
