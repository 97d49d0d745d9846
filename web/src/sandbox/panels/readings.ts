import { effect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { latest } from "../../ui/latest";
import type { Measurements } from "../../worker/protocol";
import { attempt, calmFrame, engine, setup } from "../engine";

export interface Readings {
  /** Of this moment. */
  now?: Measurements;
  /** Averaged since measuring began. */
  measured?: Measurements | null;
}

/** Starts the measurement, and reads it. A large scene is read less often, since a reading visits every ball. */
export function useReadings(): Readings {
  const [readings, setReadings] = useState<Readings>({});
  useEffect(() => {
    const inTurn = latest();
    let open = true;
    const read = async (): Promise<void> => {
      if (!open) return;
      const now = await attempt(engine.call("measureNow"));
      setReadings({ now, measured: await attempt(engine.call("measurements")) });
      await new Promise((resolve) => setTimeout(resolve, 200 + (setup.peek()?.ids.length ?? 0) / 100));
    };
    void attempt(engine.call("measure", { on: true }));
    const unwatch = effect(() => void (calmFrame.value && inTurn(read)));
    return () => {
      open = false;
      unwatch();
      void attempt(engine.call("measure", { on: false }));
    };
  }, []);
  return readings;
}

/** Whether the balls are shut into separate chambers, which have no common temperature or pressure. */
export function isParted({ now }: Readings): boolean {
  return (now?.chambers.length ?? 0) > 1;
}
