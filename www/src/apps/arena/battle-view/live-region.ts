/** Describes the battle for screen readers: an on-demand summary, and infrequent announcements. */

import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { Tank } from "#types";
import { convertHeading } from "../../../shared/angles.ts";
import { formatInteger } from "../../../shared/format.ts";
import { ThrottledElement } from "../../../ui/element.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { formatScoreHeadline, getRankedScores } from "./score.ts";

@customElement("wb-live-region")
export class LiveRegion extends ThrottledElement {
  constructor(private readonly app: ArenaState) {
    super(app.player, { periodMs: 1000, offsetMs: 80 }, [app.preferences]);
    this.className = "hidden";
  }

  protected override render(): TemplateResult {
    const { battle, isPlaying, speed } = this.app.player;
    const { round, turn } = battle.moment();
    const bots = battle.bots();
    const describeTank = ({ alive: isAlive, energy, x, y, heading }: Tank, botIndex: number) =>
      isAlive
        ? `${bots[botIndex]?.name} has ${formatInteger(Math.ceil(energy))} energy, at ${formatInteger(x)}, ${formatInteger(y)}, heading ${formatInteger(convertHeading(heading, this.app.angles))} degrees.`
        : `${bots[botIndex]?.name} is destroyed.`;
    const decidedRoundCount = battle.getDecidedRoundCount();
    const scoreShares = getRankedScores(battle).map(
      ({ result }) => `${result.name} ${formatInteger(result.percent)}%`,
    );
    const score =
      decidedRoundCount > 0 ? `${formatScoreHeadline(battle)}. ${scoreShares.join(", ")}.` : "";
    return html`
      <p id="summary">
        Round ${round} of ${battle.rounds}, turn ${turn}. ${battle.getTanks().map(describeTank).join(" ")} ${score}
      </p>
      <p aria-live="polite">${isPlaying && speed > 5 ? "" : score}</p>
    `;
  }
}
