import type { JSX } from "preact";
import { reducedMotion } from "../shell/media";
import { say } from "../shell/messages";
import type { Mode } from "../shell/mode";
import { Button } from "../ui/button";
import { followAim } from "./aim";
import { Bar } from "./bar";
import { commentary } from "./commentary";
import { Controls } from "./controls";
import { openLink, pass, rackAgain, replay, resume, suspend } from "./game";
import { linkKey } from "./games";
import { Scoreboard } from "./scoreboard";
import { shortcuts } from "./shortcuts";
import { aiming, animated, phase, pushOut, view } from "./state";
import { Table } from "./table/table";
import { words } from "./words";

import "./pool.css";
import "./controls.css";

/** What lies over the table: the choices that 9-ball gives now and then, and the result. */
function Overlay(): JSX.Element | null {
  const t = words.value.controls;
  const status = view.value?.position.status;
  if (phase.value === "over") {
    return (
      <div class="pool-result">
        <h2>{commentary.value.headline}</h2>
        <p>{commentary.value.detail}</p>
        <div class="row">
          <Button look="filled" icon="replay" label={t.replay} onClick={replay} />
          <Button look="primary" icon="rack" label={t.rackAgain} onClick={rackAgain} />
        </div>
      </div>
    );
  }
  if (!aiming.value || !(status?.mayPushOut || status?.mayPass)) return null;
  return (
    <div class="pool-offer">
      {status.mayPass ? (
        <Button look="filled" label={t.pass} onClick={pass} />
      ) : (
        <Button
          look="filled"
          label={t.pushOut}
          pressed={pushOut.value}
          onClick={() => (pushOut.value = !pushOut.value)}
        />
      )}
    </div>
  );
}

function Main(): JSX.Element {
  return (
    <main class="pool">
      <Scoreboard />
      <div class="pool-floor">
        <Table />
        <Overlay />
      </div>
      <Controls />
    </main>
  );
}

function Help(): JSX.Element {
  const { help, rules } = words.value;
  return (
    <>
      {[...help, ...Object.values(rules)].map((text) => (
        <p key={text}>{text}</p>
      ))}
    </>
  );
}

/** A control that was clicked would keep the space bar or the arrow keys from the cue. */
function freeKeys(): void {
  document.querySelector<HTMLElement>(":focus:not(:focus-visible, dialog *)")?.blur();
}

let entered = false;

function enter(): Promise<void> {
  if (!entered) followAim();
  if (!entered && reducedMotion.value && !animated.value) say({ text: () => words.value.heldStill });
  entered = true;
  freeKeys();
  addEventListener("click", freeKeys);
  return resume();
}

function leave(): void {
  removeEventListener("click", freeKeys);
  suspend();
}

export const pool: Mode = {
  key: linkKey,
  title: () => words.value.title,
  Bar,
  Main,
  Help,
  shortcuts,
  enter,
  leave,
  openLink,
};
