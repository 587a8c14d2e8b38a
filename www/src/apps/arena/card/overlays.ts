/** The checkboxes for one bot's overlays, and the icon of each overlay. */

import { html, svg, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Overlay } from "#types";
import { listOverlays } from "../../../runtime/interactive-battle.ts";
import { getEventInput, renderButton } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";

const ARC_PATH = "M2 12Q10 3 18 12";
const PEAK_ICON = svg`<path class="area" d="M1 13C6 13 6 2 10 2S14 13 19 13z"/>`;
const OVERLAY_ICONS: Record<string, unknown> = {
  radar: svg`<path class="area" d="M2 12 18 2v8z"/>`,
  trail: svg`<path d="M2 11C7 2 12 13 18 4" stroke-width="3" opacity=".45"/>`,
  "virtual-waves": svg`<path d="${ARC_PATH}M2 8Q10-1 18 8" opacity=".5"/>`,
  escape: svg`<path d="M10 13V1M3 3l7 10 7-10"/>`,
  factors: PEAK_ICON,
  "virtual-bullets": svg`<circle cx="5" cy="9" r="2.5"/><circle cx="14" cy="5" r="2.5"/>`,
  prediction: svg`<path d="M2 11Q10 11 18 3" stroke-dasharray="2 3.5"/>`,
  "enemy-waves": svg`<path d=${ARC_PATH} stroke-dasharray="2 3.5"/>`,
  danger: PEAK_ICON,
  shadows: svg`<path d="M5 9Q10 5 15 9" stroke-width="5"/>`,
  candidates: svg`<path d="M2 7H18M2 7Q10 7 17 1M2 7Q10 7 17 13" opacity=".6"/>`,
  plan: svg`<path d="M2 11Q10 11 18 3" stroke-width="3"/>`,
};

/** Renders an overlay's icon in `color`, or in `--accent` if that is `null`. */
export function renderOverlayIcon({ name, color }: Overlay): TemplateResult {
  return html`<svg class="overlay" viewBox="0 0 20 14" aria-hidden="true" style=${styleMap({ color })}>
    ${OVERLAY_ICONS[name] ?? svg`<path d=${ARC_PATH}/>`}
  </svg>`;
}

export function renderOverlayToggles(app: ArenaState, botIndex: number): TemplateResult {
  const availableOverlays = listOverlays(app.renderOptions);
  const enabledNames = app.view.value.overlays[botIndex] ?? [];
  const setOverlays = (names: string[]) =>
    app.view.updateValue({ overlays: app.view.value.overlays.with(botIndex, names) });
  const filterNames = (predicate: (overlay: Overlay) => boolean) =>
    availableOverlays.filter(predicate).map(({ name }) => name);
  const renderItem = (overlay: Overlay) => {
    const toggleOverlay = (event: Event) =>
      setOverlays(
        filterNames((candidate) =>
          candidate === overlay
            ? getEventInput(event).checked
            : enabledNames.includes(candidate.name),
        ),
      );
    return html`<li title=${overlay.help}>
      <label>
        <input type="checkbox" .checked=${live(enabledNames.includes(overlay.name))} @change=${toggleOverlay} />
        ${renderOverlayIcon(overlay)} ${overlay.label}
      </label>
      <p class="help" ?hidden=${!app.preferences.value.help}>${overlay.help}</p>
    </li>`;
  };
  return html`<div class="overlays">
    <ul>${availableOverlays.map(renderItem)}</ul>
    <p>
      ${renderButton("All", () => setOverlays(filterNames(() => true)), { variant: "outlined" })}
      ${renderButton("Usual", () => setOverlays(filterNames(({ usual: isDefault }) => isDefault)), { variant: "outlined" })}
      ${renderButton("None", () => setOverlays([]), { variant: "outlined" })}
    </p>
  </div>`;
}
