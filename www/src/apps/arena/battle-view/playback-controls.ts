/** The playback bar under the field: play, pause, step, speed, and the current round and turn. */

import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import {
  ChevronLeft,
  ChevronRight,
  Dices,
  Pause,
  Play,
  RotateCcw,
  SkipBack,
  SkipForward,
} from "lucide";
import { BATTLE_END, BATTLE_START } from "../../../runtime/playback.ts";
import { ThrottledElement } from "../../../ui/element.ts";
import {
  getEventInput,
  renderButton,
  renderIconButton,
  renderSelectOptions,
} from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";

export const PLAYBACK_SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 20, 100, Infinity];

export const TIMELINE_THROTTLE_INTERVAL = { periodMs: 100 };

const SPEED_OPTIONS = PLAYBACK_SPEEDS.map(
  (speed) => [String(speed), Number.isFinite(speed) ? `${speed}×` : "Max"] as const,
);

export function renderRestartButtons(app: ArenaState): TemplateResult {
  return html`
    ${renderButton("Again", () => app.restartBattle(), { icon: RotateCcw, tooltip: "The same battle from its start (R)" })}
    ${renderButton("New seed", () => app.randomizeSeed(), { icon: Dices, tooltip: "The same bots in another battle (N)" })}
  `;
}

@customElement("wb-playback-controls")
export class PlaybackControls extends ThrottledElement {
  constructor(private readonly app: ArenaState) {
    super(app.player, TIMELINE_THROTTLE_INTERVAL);
  }

  /** Always updates, because the buttons also work during a seek. */
  protected override shouldUpdate(): boolean {
    return true;
  }

  protected override render(): TemplateResult {
    const { app } = this;
    const { player } = app;
    const { battle, isPlaying, speed } = player;
    const { round, turn } = battle.moment();
    const setSpeed = (event: Event) => {
      player.speed = Number(getEventInput(event).value);
    };
    const handleRoundChange = (event: Event) => {
      const input = getEventInput(event);
      const requestedRound = Number.isNaN(input.valueAsNumber)
        ? round
        : Math.round(input.valueAsNumber);
      input.valueAsNumber = Math.max(1, Math.min(requestedRound, battle.rounds));
      app.seekToRound(input.valueAsNumber);
    };
    const renderButtons = () => html`<div class="buttons">
      ${renderIconButton("Back to the start", SkipBack, () => void player.seekToMoment(BATTLE_START))}
      ${renderIconButton("One turn back", ChevronLeft, () => player.stepTurns(-1), { tooltip: "One turn back (←)" })}
      ${renderIconButton(isPlaying ? "Pause" : "Play", isPlaying ? Pause : Play, () => app.togglePlayback(), { variant: "primary", tooltip: "Play or pause (Space)" })}
      ${renderIconButton("One turn forwards", ChevronRight, () => player.stepTurns(1), { tooltip: "One turn forwards (→)" })}
      ${renderIconButton("Skip to the end", SkipForward, () => void player.seekToMoment(BATTLE_END))}
      <select aria-label="Playback speed" title="Speed (− and +)" @change=${setSpeed}>
        ${renderSelectOptions(SPEED_OPTIONS, String(speed))}
      </select>
    </div>`;
    return html`
      ${guard([isPlaying, speed], renderButtons)}
      <p class="moment">
        <label>Round <input type="number" aria-label="Round" min="1" max=${battle.rounds} .value=${String(round)} @change=${handleRoundChange} /></label>
        <span>of ${battle.rounds}</span>
        <span class="turn">${battle.isOver() ? "Finished" : html`Turn <b>${turn}</b>`}</span>
      </p>
      ${guard([], () => html`<div class="replays">${renderRestartButtons(app)}</div>`)}
    `;
  }
}
