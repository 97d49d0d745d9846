import { effect, signal } from "@preact/signals";
import { reducedMotion } from "../../shell/media";
import type { Contact } from "../../worker/protocol";
import { inspected, inspectorStep } from "../state";

export const stepNames = ["contact", "frame", "split", "headOn", "friction", "join", "check"] as const;
export type StepName = (typeof stepNames)[number];

/** Smooth bodies skip the step of friction. */
export function stepsOf(contact: Contact | null): StepName[] {
  return stepNames.filter((name) => name !== "friction" || contact?.friction);
}

/** A step to another collision may leave the index beyond that one's steps. */
export function stepIndex(): number {
  return Math.min(inspectorStep.value ?? 0, stepsOf(inspected.value).length - 1);
}

export interface Lesson {
  step: StepName;
  /** Seconds since the step began. With reduced motion, every step is over at once. */
  age: number;
}

const began = signal(0);

/** Plays the step's animation from its start. */
export function replayStep(): void {
  began.value = performance.now();
}

let shown = "";
effect(() => {
  const now = `${inspectorStep.value} ${inspected.value?.time} ${inspected.value?.ball} ${inspected.value?.together[0]}`;
  if (now !== shown) replayStep();
  shown = now;
});

export function lessonAge(): Lesson {
  const age = reducedMotion.value ? Infinity : (performance.now() - began.value) / 1000;
  return { step: stepsOf(inspected.value)[stepIndex()], age };
}
