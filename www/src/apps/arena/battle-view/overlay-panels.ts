/** The panels that cover the field and leave both cards usable: score, rules, text and settings. */

import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { X } from "lucide";
import { RULE_FIELDS } from "../../../runtime/schema/schema-fields.ts";
import { ANGLE_CONVENTIONS, type AngleConvention } from "../../../shared/angles.ts";
import { formatKeyLabel } from "../../../shared/format.ts";
import { renderFields } from "../../../ui/controls/control.ts";
import { BaseElement } from "../../../ui/element.ts";
import { type Markup, renderButton, renderIconButton } from "../../../ui/widgets.ts";
import { SHORTCUTS } from "../keyboard.ts";
import type { ArenaState } from "../state/arena-state.ts";
import type { PanelId } from "../state/view-state.ts";
import { ResultsTable } from "./score.ts";
import { SetupTextEditor } from "./setup-text.ts";

const PANEL_LABELS = {
  score: "Results",
  rules: "Rules",
  text: "Setup as text",
  settings: "Settings",
};

@customElement("wb-overlay-panels")
export class OverlayPanels extends BaseElement {
  readonly #resultsTable: ResultsTable;
  readonly #textEditor: SetupTextEditor;
  #renderedPanelId: PanelId | null = null;

  constructor(private readonly app: ArenaState) {
    super([app.setupStore, app.view, app.preferences]);
    this.#resultsTable = new ResultsTable(app);
    this.#textEditor = new SetupTextEditor(app);
  }

  protected override render(): unknown {
    const { sheet: panelId } = this.app.view.value;
    if (!panelId) return nothing;
    const body = {
      score: () => this.#resultsTable,
      rules: () => renderRulesPanel(this.app),
      text: () => this.#textEditor,
      settings: () => renderSettingsPanel(this.app),
    }[panelId]();
    return keyed(
      panelId,
      html`<section class="overlay-panel ${panelId}" aria-label=${PANEL_LABELS[panelId]} tabindex="-1">
        ${renderIconButton("Close", X, () => this.app.view.updateValue({ sheet: null }))}
        ${panelId === "score" ? nothing : html`<h2>${PANEL_LABELS[panelId]}</h2>`} ${body}
      </section>`,
    );
  }

  /**
   * Focuses a panel that its button opened, and restores the focus to that button when it closes.
   */
  protected override updated(): void {
    const { sheet: panelId } = this.app.view.value;
    const previousPanelId = this.#renderedPanelId;
    this.#renderedPanelId = panelId;
    if (panelId === previousPanelId) return;
    const focusedElement = document.activeElement;
    if (panelId && focusedElement?.id === `open-${panelId}`) this.querySelector("section")?.focus();
    if (!panelId && focusedElement === document.body) {
      document.getElementById(`open-${previousPanelId}`)?.focus({ preventScroll: true });
    }
  }
}

function renderRulesPanel(app: ArenaState): TemplateResult {
  const binding = { form: app, path: [], label: "Rules", base: undefined, depth: 0 };
  return html`<p>
      Battles follow the rules and physics of <b>classic Robocode</b> 1.11.1, not those of Tank Royale.
    </p>
    <div class="controls help-visible">${renderFields(binding, RULE_FIELDS)}</div>`;
}

function renderSettingsPanel(app: ArenaState): TemplateResult {
  const { preferences } = app;
  const themeButtons = (["system", "light", "dark"] as const).map((theme) =>
    renderButton(formatKeyLabel(theme), () => preferences.updateValue({ theme }), {
      pressed: preferences.value.theme === theme,
    }),
  );
  const renderConventionOption = (angles: AngleConvention): Markup => html`<label class="option">
    <input
      type="radio"
      name="angles"
      .checked=${live(app.angles === angles)}
      @change=${() => preferences.updateValue({ angles })}
    />
    <span><b>${ANGLE_CONVENTIONS[angles].label}</b> ${ANGLE_CONVENTIONS[angles].help}</span>
  </label>`;
  const renderShortcut = (keys: readonly string[], description: string) =>
    html`<dt>${description}</dt><dd>${keys.map((key) => html`<kbd>${key}</kbd>`)}</dd>`;
  return html`<h3>Theme</h3>
    <div class="segments" role="group" aria-label="Theme">${themeButtons}</div>
    <h3>Angles</h3>
    <div role="radiogroup" aria-label="Angles">${renderConventionOption("classic")} ${renderConventionOption("tank-royale")}</div>
    <p>This changes only how headings are shown. The rules are always those of classic Robocode.</p>
    <h3>Keyboard</h3>
    <dl class="properties shortcuts">
      ${SHORTCUTS.map(({ keys, description }) => renderShortcut(Object.values(keys), description))}
      ${renderShortcut(["Ctrl Z", "Ctrl Y"], "Undo, redo")}
      ${renderShortcut(["Enter"], "On the field: select the next object")}
    </dl>`;
}
