/**
 * The buttons that copy a tree's structure (its `skeleton` key) between its inspector, a file and
 * the setup.
 */

import { html, type TemplateResult } from "lit";
import { Download, Sprout, Upload } from "lucide";
import type { Tree } from "#types";
import { BATTLE_START } from "../../../runtime/playback.ts";
import { createFileName } from "../../../shared/file-name.ts";
import { parsePath } from "../../../shared/json-path.ts";
import { chooseTextFile, saveFile } from "../../../ui/files.ts";
import { renderIconButton } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";

export function renderTreeStructureButtons(
  app: ArenaState,
  botIndex: number,
  tree: Tree,
): TemplateResult {
  const applyStructure = (structure: string) => {
    const error = app.setupStore.editValue(
      ["bots", botIndex, ...parsePath(tree.setup_path), "skeleton"],
      structure.trim(),
      false,
      BATTLE_START,
    );
    if (!error) return app.showToast("The tree now starts with this shape, and empty histograms.");
    app.setupStore.clearValidationError();
    app.showErrorToast(`This skeleton could not be loaded: ${error.cause} ${error.fix}`);
  };
  const saveStructure = () => {
    const label = app.player.battle.bots()[botIndex]?.name ?? "";
    const details = [tree.side, "skeleton"];
    const content = tree.skeleton;
    saveFile(createFileName({ label, details, content, extension: "txt" }), content);
  };
  const loadStructure = () =>
    chooseTextFile(applyStructure, (reason) => app.showErrorToast(reason));
  const applyCurrentStructure = () => applyStructure(tree.skeleton);
  return html`${renderIconButton("Save the skeleton", Download, saveStructure, { singleClick: true })}
    ${renderIconButton("Load a skeleton", Upload, loadStructure)}
    ${renderIconButton("Start the battle with this skeleton", Sprout, applyCurrentStructure)}`;
}
