import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { narrow } from "../shell/media";
import { shellWords } from "../shell/words";
import { Button } from "../ui/button";
import { Icon } from "../ui/icon";
import { Menu } from "../ui/menu";
import { redo, togglePanel, undo } from "./actions";
import { frame } from "./engine";
import { chooseFile, saveBalls, saveExperiment, savePicture, saveScene, shareScene } from "./files";
import { describe, label } from "./origin";
import { words } from "./words";
import { showExperiments } from "./work";

const canUndo = computed(() => frame.value?.canUndo);
const canRedo = computed(() => frame.value?.canRedo);

export function Bar(): JSX.Element {
  const t = words.value;
  const { title, lang } = describe(label.value);
  useEffect(() => void (document.title = `${title} · carom`), [title]);
  const share = <Button icon="link" label={shellWords.value.share} onClick={shareScene} />;
  return (
    <>
      <div class="scene-name">
        <button
          type="button"
          class="button"
          lang={lang}
          title={t.gallery.choose}
          onClick={() => togglePanel("scenes")}
        >
          <span>{title}</span>
          <Icon name="down" />
        </button>
      </div>
      <div class="cluster">
        <Button
          terse
          icon="undo"
          label={t.edit.undo}
          keys="Ctrl+Z"
          disabled={!canUndo.value}
          onClick={undo}
        />
        <Button
          terse
          icon="redo"
          label={t.edit.redo}
          keys="Ctrl+Y"
          disabled={!canRedo.value}
          onClick={redo}
        />
      </div>
      <div class="cluster">
        <Menu icon="open" label={t.files.title} terse={narrow.value}>
          <Button icon="open" label={t.files.open} keys="Ctrl+O" onClick={chooseFile} />
          <Button icon="recent" label={t.recent.menu} keys="H" onClick={showExperiments} />
          <Button icon="replay" label={t.files.saveExperiment} onClick={saveExperiment} />
          <Button icon="save" label={t.files.saveJson} keys="Ctrl+S" onClick={saveScene} />
          <Button icon="data" label={t.files.saveCsv} onClick={saveBalls} />
          <Button icon="picture" label={t.files.savePng} onClick={savePicture} />
          {narrow.value && share}
        </Menu>
        {!narrow.value && share}
      </div>
    </>
  );
}
