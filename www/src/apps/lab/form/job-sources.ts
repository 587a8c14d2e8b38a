/**
 * Alternative sources for the current job: the arena's bots, and the job's other stored versions.
 */

import { html, nothing } from "lit";
import { Swords } from "lucide";
import { renderVersionMenu } from "../../../ui/version-menu.ts";
import { type Markup, renderButton } from "../../../ui/widgets.ts";
import type { LabState } from "../state/lab.ts";
import { summarizeVersion } from "./version-summary.ts";

export function renderJobSources(lab: LabState): Markup {
  const { otherVersions, canTakeArenaBots } = lab;
  if (otherVersions.length === 0 && !canTakeArenaBots) return nothing;
  const label = lab.kind === "rumble" ? "Add the arena's bots" : "Use the arena's bots";
  const options = { icon: Swords, variant: "outlined", singleClick: true } as const;
  const menu = renderVersionMenu(
    otherVersions,
    (version) => summarizeVersion(version, lab.draft),
    (version) => void lab.openVersion(version),
  );
  return html`<div class="add-menu sources">
    ${canTakeArenaBots ? renderButton(label, () => lab.takeArenaBots(), options) : nothing}
    ${menu}
  </div>`;
}
