import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Dialog, dialog } from "../shell/dialog";
import { narrow } from "../shell/media";
import { soundOn } from "../shell/sound";
import { Button } from "../ui/button";
import { Switch } from "../ui/choices";
import { canReplay, canUndo, replay, shareShot, showGames, undo } from "./game";
import { Choice, chooseGame } from "./new-game";
import { animated, guideLength, view } from "./state";
import { words } from "./words";

function Options(): JSX.Element {
  const t = words.value.controls;
  return (
    <Dialog title={t.options}>
      <Choice
        label={t.guide}
        options={t.guides}
        value={guideLength.value}
        onChange={(length) => (guideLength.value = length)}
      />
      <Switch label={t.sound} on={soundOn.value} onChange={(on) => (soundOn.value = on)} />
      <Switch label={t.animate} on={animated.value} onChange={(on) => (animated.value = on)} />
    </Dialog>
  );
}

export function Bar(): JSX.Element {
  const { controls: t, racks, setup, title, recent } = words.value;
  const rack = view.value?.position.rules.setup.rack;
  const name = rack ? racks[rack] : title;
  useEffect(() => void (document.title = `${name} · carom`), [name]);
  return (
    <>
      <div class="pool-new">
        <Button icon="rack" label={setup.title} onClick={chooseGame} />
        {!narrow.value && <Button terse icon="recent" label={recent.title} keys="H" onClick={showGames} />}
      </div>
      <div class="cluster">
        <Button terse icon="undo" label={t.undo} keys="Ctrl+Z" disabled={!canUndo.value} onClick={undo} />
        <Button terse icon="replay" label={t.replay} keys="R" disabled={!canReplay.value} onClick={replay} />
        <Button terse icon="link" label={t.share} disabled={!canReplay.value} onClick={shareShot} />
      </div>
      <div class="cluster">
        {!narrow.value && (
          <Button
            terse
            icon={soundOn.value ? "sound" : "mute"}
            label={t.sound}
            keys="M"
            pressed={soundOn.value}
            onClick={() => (soundOn.value = !soundOn.value)}
          />
        )}
        <Button terse icon="edit" label={t.options} onClick={() => (dialog.value = <Options />)} />
      </div>
    </>
  );
}
