/** The lower half of a bot's card: the controls of its parts, or its overlay checkboxes. */

import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import {
  filterApplicableFields,
  getBaseBot,
  MAIN_BOT_FIELDS,
  OTHER_BOT_FIELDS,
} from "../../../runtime/schema/schema-fields.ts";
import { getValueAtPath, type Json } from "../../../shared/json-path.ts";
import { FOLDED_DEPTH, renderFields } from "../../../ui/controls/control.ts";
import { BaseElement } from "../../../ui/element.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { renderOverlayToggles } from "./overlays.ts";

@customElement("wb-bot-config")
export class BotConfigPanel extends BaseElement {
  /** The preset of the bot whose controls were last rendered. */
  #renderedPreset: Json | undefined;

  constructor(
    private readonly app: ArenaState,
    private readonly side: 0 | 1,
  ) {
    super([app.setupStore, app.view, app.preferences]);
    this.className = "bot-config";
  }

  get #preset(): Json {
    return getValueAtPath(this.app.setup, ["bots", this.app.view.value.cards[this.side], "preset"]);
  }

  protected override shouldDeferUpdate(): boolean {
    return super.shouldDeferUpdate() || this.#preset !== this.#renderedPreset;
  }

  protected override render(): unknown {
    this.#renderedPreset = this.#preset;
    const { app, side } = this;
    const { cards, showsOverlays } = app.view.value;
    const botIndex = cards[side];
    const hasParts = !showsOverlays[side] && !app.setupStore.isReadOnlyReplay;
    return keyed(
      botIndex,
      hasParts ? this.#renderParts(botIndex) : renderOverlayToggles(app, botIndex),
    );
  }

  #renderParts(botIndex: number): TemplateResult {
    const { app } = this;
    const path = ["bots", botIndex];
    const base = getBaseBot(this.#preset, app.revision);
    const binding = { form: app, path, label: "Bot", base, depth: 0 };
    const bot = getValueAtPath(app.setup, path);
    const secondaryControls = filterApplicableFields(bot, OTHER_BOT_FIELDS).map((field) => {
      const depth = field.schema["x-shape"] === "list" ? 0 : FOLDED_DEPTH;
      return renderFields({ ...binding, depth }, [field]);
    });
    return html`<div class="controls ${app.preferences.value.help ? "help-visible" : ""}">
      ${renderFields(binding, filterApplicableFields(bot, MAIN_BOT_FIELDS))} ${secondaryControls}
    </div>`;
  }
}
