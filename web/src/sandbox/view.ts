// What the page shows of an experiment, beside the table. Links and stored work hold it.

import { batch } from "@preact/signals";
import { frame } from "./engine";
import { stepNames } from "./inspector/clock";
import { roaming, wholeTable } from "./stage/viewpoint";
import {
  chosen,
  forcesChoice,
  inspected,
  inspectorStep,
  panel,
  panelNames,
  type PanelName,
  selected,
} from "./state";

export interface View {
  playing?: boolean;
  /** The inspector's step, from 0. */
  inspector?: number;
  /** The id of a ball. */
  selected?: number;
  panel?: PanelName;
  /** Force chains, unless the scene decides. */
  forces?: boolean;
  /** The factor, and how far the middle of the view is from that of the table. */
  zoom?: [factor: number, x: number, y: number];
}

export function currentView(): View {
  const { zoom, shift } = roaming.value;
  return {
    playing: frame.value?.playing,
    inspector: inspected.value ? (inspectorStep.value ?? undefined) : undefined,
    selected: selected.value ?? undefined,
    panel: panel.value === "scenes" ? undefined : (panel.value ?? undefined),
    forces: forcesChoice.value,
    zoom: roaming.value === wholeTable ? undefined : [zoom, ...shift],
  };
}

/** All but `playing`, once the frame shows the experiment. A link may hold anything: what makes no sense is left out. */
export function showView({ inspector, selected, panel: name, forces, zoom }: View): void {
  batch(() => {
    const opens = Number.isInteger(inspector) && frame.value?.contact && inspector! in stepNames;
    inspectorStep.value = opens ? inspector! : null;
    chosen.value = Number.isInteger(selected) ? selected! : null;
    forcesChoice.value = typeof forces === "boolean" ? forces : undefined;
    if (name && panelNames.includes(name)) panel.value = name;
    if (Array.isArray(zoom) && zoom.length === 3 && zoom.every(Number.isFinite) && zoom[0] > 0) {
      roaming.value = { zoom: zoom[0], shift: [zoom[1], zoom[2]] };
    }
  });
}
