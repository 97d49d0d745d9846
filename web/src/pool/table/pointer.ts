// What a mouse, a pen or a finger does on the table.

import type { Vec2 } from "../../worker/pool/protocol";
import { adjust, angleTo, fineTurn, placeAt, setAngle, setPower, turnBy } from "../aim";
import { shoot } from "../game";
import { aiming, cueBall, inHand, stroke, view } from "../state";
import { camera } from "./camera";
import { cueLength } from "./cue";

/** A gesture gets the pointer's place on the table. */
interface Gesture {
  drag(point: Vec2): void;
  /** `moved` is false after a click or a tap. */
  end?(point: Vec2, moved: boolean): void;
  cancel?(): void;
}

// In CSS pixels.
const slack = 5;
const fullPull = 190;
const shortestPull = 14;

/** How far a point lies behind the cue ball along the cue, and how far to one side, in metres. */
function besideCue([x, y]: Vec2): Vec2 {
  const angle = (stroke.value.angle * Math.PI) / 180;
  const [u, v] = [cueBall.value[0] - x, cueBall.value[1] - y];
  return [u * Math.cos(angle) + v * Math.sin(angle), v * Math.cos(angle) - u * Math.sin(angle)];
}

function grabbed(point: Vec2, touch: boolean): "ball" | "cue" | "cloth" {
  const [behind, aside] = besideCue(point);
  const reach = (touch ? 19 : 11) / camera.value.scale;
  if (inHand.value && Math.hypot(behind, aside) < (view.value?.radius ?? 0) + reach) return "ball";
  const length = cueLength * Math.cos((stroke.value.elevation * Math.PI) / 180);
  return behind > 0 && behind < length + 0.1 && Math.abs(aside) < reach ? "cue" : "cloth";
}

function carry(start: Vec2): Gesture {
  const [x, y] = cueBall.value;
  return { drag: (to) => void placeAt([x + to[0] - start[0], y + to[1] - start[1]]) };
}

/** Turns the cue by as much as the pointer goes round the ball, times `gearing`. */
function swing(start: Vec2, gearing: number): Gesture {
  let [angle, before] = [stroke.value.angle, start];
  return {
    drag(point) {
      const turn = ((angleTo(point) - angleTo(before) + 540) % 360) - 180;
      // Close to the ball, a small slip would be a large turn.
      const distance = Math.hypot(...besideCue(point)) * camera.value.scale;
      setAngle((angle += turn * gearing * Math.min(1, distance / 80)));
      before = point;
    },
    end: (point, moved) => void (moved || setAngle(angleTo(point))),
  };
}

/** A pull along the cue sets the power, and shoots when it is let go. A drag across it turns the cue. */
function pull(start: Vec2): Gesture {
  const { speed } = stroke.value;
  const gone = (point: Vec2, axis: number): number =>
    (besideCue(point)[axis] - besideCue(start)[axis]) * camera.value.scale;
  let across: Gesture | null | undefined;
  return {
    drag(point) {
      if (across === undefined) across = Math.abs(gone(point, 1)) > gone(point, 0) ? swing(start, 1) : null;
      if (across) across.drag(point);
      else setPower((100 * gone(point, 0)) / fullPull);
    },
    end(point, moved) {
      if (!moved) setAngle(angleTo(point));
      else if (!across && gone(point, 0) >= shortestPull) shoot();
      else adjust({ speed });
    },
    cancel: () => adjust({ speed }),
  };
}

function begin(point: Vec2, event: PointerEvent): Gesture {
  const touch = event.pointerType === "touch";
  const part = grabbed(point, touch);
  if (part === "ball") return carry(point);
  if (part === "cue") return pull(point);
  // A finger would hide what it aims at, so it turns the cue from wherever it is.
  if (touch || event.shiftKey) return swing(point, touch ? 0.6 : 0.1);
  setAngle(angleTo(point));
  return { drag: (to) => setAngle(angleTo(to)) };
}

export function listenToPointer(canvas: HTMLCanvasElement): void {
  let held: { gesture: Gesture; id: number; from: Vec2; moved: boolean } | undefined;
  const pointOf = ({ offsetX, offsetY }: PointerEvent): Vec2 => camera.value.toTable([offsetX, offsetY]);
  canvas.onpointerdown = (event) => {
    if (held || event.button !== 0 || !aiming.value) return;
    canvas.setPointerCapture(event.pointerId);
    const gesture = begin(pointOf(event), event);
    held = { gesture, id: event.pointerId, from: [event.offsetX, event.offsetY], moved: false };
  };
  canvas.onpointermove = (event) => {
    if (!held) {
      const part = aiming.value && grabbed(pointOf(event), false);
      canvas.style.cursor = part ? { ball: "move", cue: "grab", cloth: "crosshair" }[part] : "";
    } else if (held.id === event.pointerId) {
      held.moved ||= Math.hypot(event.offsetX - held.from[0], event.offsetY - held.from[1]) > slack;
      if (held.moved) held.gesture.drag(pointOf(event));
    }
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (held?.id !== event.pointerId) return;
    if (event.type === "pointerup") held.gesture.end?.(pointOf(event), held.moved);
    else held.gesture.cancel?.();
    held = undefined;
  };
  canvas.onwheel = ({ deltaY, ctrlKey }) => void (ctrlKey || turnBy(-fineTurn * Math.sign(deltaY)));
}
