/**
 * The battlefield: its canvas, the tooltip of the focused object, and the notices over the canvas.
 */

import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import { X } from "lucide";
import type { Reading, View } from "#types";
import { attachCanvas } from "../../../runtime/canvas-renderer.ts";
import { convertHeading } from "../../../shared/angles.ts";
import { appendUnit, formatFixed } from "../../../shared/format.ts";
import { BaseElement } from "../../../ui/element.ts";
import { type Markup, renderBadge, renderButton, renderIconButton } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { PointerController } from "./pointer-controller.ts";

const TOOLTIP_PREFIXES = {
  tank: "",
  handle: "",
  bullet: "Bullet of",
  wave: "Wave of",
  "virtual-wave": "Virtual wave of",
  "enemy-wave": "Enemy wave, as seen by",
};

@customElement("wb-battlefield")
export class BattlefieldView extends BaseElement {
  readonly #canvas = document.createElement("canvas");
  readonly #pointerController: PointerController;

  constructor(private readonly app: ArenaState) {
    super([app.player, app.view, app.preferences]);
    const canvas = this.#canvas;
    canvas.role = "img";
    canvas.tabIndex = 0;
    canvas.ariaLabel = "The battlefield. Enter steps through its tanks, bullets and waves.";
    canvas.setAttribute("aria-describedby", "summary");
    this.#pointerController = new PointerController(app, canvas, () => {
      schedulePaint();
      this.requestUpdate();
    });
    const schedulePaint = attachCanvas(app.player, canvas, () => this.#renderOptions);
    for (const source of [app.view, app.preferences])
      source.addEventListener("change", schedulePaint);
    document.fonts.addEventListener("loadingdone", schedulePaint);
  }

  get #renderOptions(): View {
    return { ...this.app.renderOptions, focus: this.#pointerController.focus };
  }

  protected override render(): TemplateResult {
    const { player, view } = this.app;
    this.classList.toggle("placing", view.value.placing);
    const tooltipData =
      this.#pointerController.focus && !player.progress
        ? player.battle.getTooltipData(this.#renderOptions)
        : null;
    return html`${this.#canvas}
      <div class="notes">${this.#renderPerspectiveNotice()} ${player.progress ? nothing : this.#renderResultNotice()}</div>
      ${this.#renderSeekProgress()}
      <div aria-live=${player.isPlaying ? "off" : "polite"}>${tooltipData ? this.#renderTooltip(tooltipData) : nothing}</div>`;
  }

  #renderTooltip({ target, at: [x, y], facts: tooltipFields }: Reading): TemplateResult {
    const { battle } = this.app.player;
    const bot = battle.bots()[target.bot];
    const clampFraction = (fraction: number) => Math.max(0, Math.min(fraction, 1));
    const [xFraction, yFraction] = [
      clampFraction(x / battle.field.width),
      clampFraction(y / battle.field.height),
    ];
    const style = {
      left: `${100 * xFraction}%`,
      top: `${100 - 100 * yFraction}%`,
      "--y-fraction": 1 - yFraction,
    };
    const renderRow = ({ label, value, unit }: Reading["facts"][number]) => {
      const text =
        unit === "heading"
          ? `${formatFixed(convertHeading(value, this.app.angles), 1)}°`
          : appendUnit(formatFixed(value, Number.isInteger(value) ? 0 : value < 10 ? 2 : 1), unit);
      return html`<dt>${label}</dt><dd>${text}</dd>`;
    };
    return html`<div class="field-tooltip ${xFraction > 0.5 ? "flipped" : ""}" role="tooltip" style=${styleMap(style)}>
      <p>${TOOLTIP_PREFIXES[target.kind]} ${renderBadge(bot)} <b>${bot?.name}</b></p>
      <dl class="properties">${tooltipFields.map(renderRow)}</dl>
    </div>`;
  }

  #renderPerspectiveNotice(): Markup {
    const { view, player } = this.app;
    const bot = player.battle.bots()[view.value.eye ?? -1];
    if (!bot || view.value.placing) return nothing;
    return html`<p class="note">
      Only what ${renderBadge(bot)} <b>${bot.name}</b> knows
      ${renderIconButton("Show everything", X, () => view.updateValue({ eye: null }))}
    </p>`;
  }

  #renderResultNotice(): Markup {
    const { battle, isPlaying, speed } = this.app.player;
    const { round } = battle.moment();
    if (battle.getDecidedRoundCount() < round || (isPlaying && speed > 5)) return nothing;
    if (battle.isOver()) return html`<p class="note"><b>The battle is over</b></p>`;
    const winner = battle.bots()[battle.getRoundResults()[round - 1]?.winner ?? -1];
    return winner
      ? html`<p class="note">${renderBadge(winner)} <b>${winner.name}</b> wins round ${round}</p>`
      : html`<p class="note">Nobody survives round ${round}</p>`;
  }

  #renderSeekProgress(): Markup {
    const { player } = this.app;
    if (!player.progress) return nothing;
    const targetRound = Math.min(player.destination.round, player.battle.rounds);
    return html`<div class="replaying">
      <div class="note">
        <span>Playing to round ${targetRound}</span>
        <progress aria-label="Progress" .value=${player.progress.fraction}></progress>
        ${renderButton("Stop here", () => player.stopPlayback())}
      </div>
    </div>`;
  }
}
