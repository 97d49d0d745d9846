import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/button";
import { clamp } from "../../ui/numbers";
import { Panel } from "../../ui/panel";
import type { Contact } from "../../worker/protocol";
import { closeInspector, play, step } from "../actions";
import { inspected, inspectorStep } from "../state";
import { words } from "../words";
import { replayStep, stepIndex, stepsOf } from "./clock";
import { Working } from "./working";

export function turnPage(pages: number): void {
  inspectorStep.value = clamp(stepIndex() + pages, 0, stepsOf(inspected.value).length - 1);
}

async function inspectNext(): Promise<void> {
  await step("nextCollision");
  inspectorStep.value = 0;
}

export function Inspector({ contact }: { contact: Contact }): JSX.Element {
  const t = words.value.inspector;
  const stepNames = stepsOf(contact);
  const index = stepIndex();
  const name = stepNames[index];
  const last = index === stepNames.length - 1;
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => document.getElementById("inspector-next")?.focus(), []);
  useLayoutEffect(() => page.current?.parentElement?.scrollTo(0, 0), [index]);

  const show = (wanted: number): void => {
    inspectorStep.value = wanted;
    replayStep();
  };
  const foot = (
    <>
      <Button
        terse
        look="filled"
        icon="left"
        label={t.back}
        keys="←"
        disabled={index === 0}
        onClick={() => turnPage(-1)}
      />
      <ol class="pages" aria-label={t.steps}>
        {stepNames.map((each, i) => (
          <li key={each}>
            <button
              type="button"
              title={t.titles[each]}
              aria-label={`${i + 1}. ${t.titles[each]}`}
              aria-current={i === index ? "step" : undefined}
              onClick={() => show(i)}
            >
              {i + 1}
            </button>
          </li>
        ))}
      </ol>
      <Button
        id="inspector-next"
        look="primary"
        label={last ? t.playOn : t.next}
        onClick={() => (last ? play().then(closeInspector) : turnPage(1))}
      />
    </>
  );
  return (
    <Panel class="inspector" title={t.title} onClose={closeInspector} foot={foot}>
      <div ref={page} class="working" aria-live="polite">
        <h3>
          {index + 1}. {t.titles[name]}
        </h3>
        <Working contact={contact} step={name} />
        {last && <Button look="filled" icon="next" label={t.another} onClick={inspectNext} />}
      </div>
    </Panel>
  );
}
