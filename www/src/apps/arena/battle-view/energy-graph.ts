/**
 * The current round's energy graph, with markers for hits, deaths and chain switches. It is also
 * the scrubber.
 */

import { html, nothing, svg, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Incident } from "#types";
import { formatDotPath, formatLinePath, renderPlot } from "../../../features/inspectors/chart.ts";
import { JOBS } from "../../../runtime/part-roles.ts";
import { formatCompact } from "../../../shared/format.ts";
import { getValueAtPath } from "../../../shared/json-path.ts";
import { ThrottledElement } from "../../../ui/element.ts";
import { createAccentStyle, getEventInput, renderBadge } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { TIMELINE_THROTTLE_INTERVAL } from "./playback-controls.ts";

/** The maximum number of points per line. More would not be visible. */
const MAX_POINTS = 500;
/** The percentage of the height that is reserved for chain switch markers. */
const SWITCH_LANE_PERCENT = 16;

@customElement("wb-energy-graph")
export class EnergyGraph extends ThrottledElement {
  /** The turn under the pointer. */
  @state() private hoveredTurn: number | undefined;

  #graphData = { battle: {}, round: 0, lastTurn: 0, events: [] as Incident[] };

  constructor(private readonly app: ArenaState) {
    super(app.player, TIMELINE_THROTTLE_INTERVAL, [app.historyPrefetcher]);
  }

  /** Always updates, so that the playhead follows a drag during a seek. */
  protected override shouldUpdate(): boolean {
    return true;
  }

  protected override render(): TemplateResult {
    const { player } = this.app;
    const { battle, progress } = player;
    const currentMoment = battle.moment();
    const previousData = this.#graphData;
    const lastHistoryTurn = battle.getLastHistoryTurn();
    const isStale =
      previousData.battle !== battle ||
      previousData.round !== currentMoment.round ||
      previousData.lastTurn !== lastHistoryTurn;
    if (isStale && !progress) {
      const events = battle.getHistoryEvents();
      this.#graphData = { battle, round: currentMoment.round, lastTurn: lastHistoryTurn, events };
    }
    const { round, lastTurn } = this.#graphData;
    const turn = Math.min(progress ? player.destination.turn : currentMoment.turn, lastTurn);
    const fraction = turn / Math.max(lastTurn, 1);
    const handlePointerMove = (event: PointerEvent) => {
      this.hoveredTurn = Math.round((lastTurn * event.offsetX) / getEventInput(event).clientWidth);
    };
    return html`
      <div class="graph">
        ${guard([this.#graphData], () => this.#renderGraph())}
        <div class="unplayed" style=${styleMap({ translate: `${100 * fraction}%` })}></div>
      </div>
      <input
        type="range"
        class="scrubber"
        aria-label="Turn"
        min="0"
        max=${lastTurn}
        .value=${live(String(turn))}
        @pointerdown=${() => player.pausePlayback()}
        @pointermove=${handlePointerMove}
        @pointerleave=${() => {
          this.hoveredTurn = undefined;
        }}
        @input=${(event: Event) => player.scrubToMoment({ round, turn: getEventInput(event).valueAsNumber })}
      />
      ${this.#renderTooltip()}
    `;
  }

  #renderGraph(): TemplateResult {
    const { battle } = this.app.player;
    const { round, lastTurn, events } = this.#graphData;
    const bots = battle.bots();
    const energyHistories = bots.map((_, botIndex) => battle.getEnergyHistory(botIndex));
    const maxEnergy = energyHistories.reduce(
      (max, energyHistory) => energyHistory.reduce((a, b) => Math.max(a, b), max),
      100,
    );
    const scaleTurn = (turn: number) => (100 * turn) / Math.max(lastTurn, 1);
    const scaleEnergy = (energy = 0) => 97 - ((97 - SWITCH_LANE_PERCENT) * energy) / maxEnergy;
    const stride = Math.ceil(((lastTurn + 1) * Math.sqrt(bots.length / 2)) / MAX_POINTS);

    const botPaths = bots.map((identity, botIndex) => {
      const energyHistory = energyHistories[botIndex] ?? new Float32Array();
      const listEventTurns = (kind: string) =>
        events
          .filter((event) => event.bot === botIndex && event.kind === kind)
          .map(({ turn }) => turn);
      const sampledTurns = Array.from(
        { length: Math.ceil(energyHistory.length / stride) },
        (_, index) => index * stride,
      );
      const toPoints = (turns: number[]) =>
        turns.map((turn) => [scaleTurn(turn), scaleEnergy(energyHistory[turn])] as const);
      const laneOffset = (botIndex % 2) * 7;
      const ticks = listEventTurns("switch").map(
        (turn) => `M${scaleTurn(turn).toFixed(1)} ${laneOffset + 2}v4`,
      );
      return svg`<g class=${bots.length > 3 ? "many-bots" : ""} style=${createAccentStyle(identity)}>
        <path class="energy ${botIndex % 2 === 1 ? "dashed" : ""}"
          d=${formatLinePath(toPoints([...sampledTurns, energyHistory.length - 1, ...listEventTurns("death")]))}/>
        <path class="hits" d=${formatDotPath(toPoints(listEventTurns("hit")))}/>
        ${botIndex % 2 === 1 ? svg`<path class="hollow-markers" d=${formatDotPath(toPoints(listEventTurns("hit")))}/>` : nothing}
        <path class="switches" d=${[...new Set(ticks)].join("")}/>
      </g>`;
    });
    const deaths = events
      .filter(({ kind }) => kind === "death")
      .map(
        ({ bot: botIndex, turn }) =>
          html`<span class="death" style=${styleMap({ left: `${scaleTurn(turn)}%` })}>${renderBadge(bots[botIndex])}×</span>`,
      );
    const countEvents = (kind: string) => events.filter((event) => event.kind === kind).length;
    const label = `Energy in round ${round}. Hits: ${countEvents("hit")}. Deaths: ${deaths.length}. Chain switches: ${countEvents("switch")}.`;
    return renderPlot(label, botPaths, deaths);
  }

  #renderTooltip(): TemplateResult | typeof nothing {
    const { hoveredTurn } = this;
    const { lastTurn, events } = this.#graphData;
    if (hoveredTurn === undefined) return nothing;
    const getTurnDistance = ({ turn }: Incident) => Math.abs(turn - hoveredTurn);
    const [nearestEvent] = events
      .filter((event) => getTurnDistance(event) <= lastTurn / 100)
      .toSorted((a, b) => getTurnDistance(a) - getTurnDistance(b));
    const fraction = hoveredTurn / Math.max(lastTurn, 1);
    return html`<p class="hover-readout" style=${styleMap({ left: `${100 * fraction}%`, translate: `${-100 * fraction}%` })}>
      Turn ${nearestEvent?.turn ?? hoveredTurn}${nearestEvent ? `: ${this.#describeEvent(nearestEvent)}` : ""}
    </p>`;
  }

  #describeEvent(event: Incident): string {
    const getBotName = (botIndex: number) => this.app.player.battle.bots()[botIndex]?.name;
    const name = getBotName(event.bot);
    if (event.kind === "death") return `${name} is destroyed`;
    if (event.kind === "hit") {
      return `${getBotName(event.by)} hits ${name} with power ${formatCompact(event.power)}`;
    }
    const assignments = event.links.flatMap((entryIndex, roleIndex) => {
      const scenario = getValueAtPath(this.app.setup, [
        "bots",
        event.bot,
        "chain",
        entryIndex,
        "when",
        "kind",
      ]);
      return scenario ? [`${JOBS[roleIndex]} to ${scenario}`] : [];
    });
    return assignments.length > 0
      ? `${name} switches its ${assignments.join(", ")}`
      : `${name} returns to its defaults`;
  }
}
