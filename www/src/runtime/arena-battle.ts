/**
 * The arena's battle, with picking, history queries and SVG export.
 *
 * A figure must not import this module, because its wasm lacks these exports.
 */

import type { Incident, Outcome, Reading, Target, View } from "#types";
import { InteractiveBattle } from "./interactive-battle.ts";

export class ArenaBattle extends InteractiveBattle {
  readonly #roundResults: Outcome[] = [];

  /**
   * Returns whether simulating the setup produces this battle. A replay or recording may differ.
   */
  isReproducibleFromSetup(): boolean {
    return this.activeTimeline.isReproducibleFromSetup();
  }

  /** Returns whether this battle is a recording from real Robocode. */
  isExternalRecording(): boolean {
    return this.activeTimeline.isExternalRecording();
  }

  /**
   * Returns whether the controller of the bot at `botIndex` is running, and so has debug output.
   */
  isControllerRunning(botIndex: number): boolean {
    return this.activeTimeline.isControllerRunning(botIndex);
  }

  /** Returns the current turn as SVG. */
  renderSvg(view: View): string {
    return this.activeTimeline.renderSvg(JSON.stringify(view));
  }

  /**
   * Returns the object within `radius` CSS pixels of the field point (`x`, `y`), at scale `zoom`.
   */
  pickTarget(view: View, zoom: number, x: number, y: number, radius: number): Target | null {
    return this.activeTimeline.pickTarget(JSON.stringify(view), zoom, x, y, radius);
  }

  listPickTargets(view: View): Target[] {
    return this.activeTimeline.listPickTargets(JSON.stringify(view));
  }

  /**
   * Returns the tooltip data of `view.focus`, or `null` if that object does not exist at this turn.
   */
  getTooltipData(view: View): Reading | null {
    return this.activeTimeline.getTooltipData(JSON.stringify(view));
  }

  /** Returns the overlays in `view` that have shapes to draw at the current turn. */
  listActiveOverlays(view: View): string[] {
    return this.activeTimeline.listActiveOverlays(JSON.stringify(view));
  }

  /** Returns a bot's energy on each turn of the current round's history in which it was alive. */
  getEnergyHistory(botIndex: number): Float32Array {
    return this.activeTimeline.getEnergyHistory(botIndex);
  }

  getHistoryEvents(): Incident[] {
    return this.activeTimeline.getHistoryEvents();
  }

  /**
   * Returns the results of the rounds that have been played or prefetched to their deciding turn.
   */
  getRoundResults(): readonly Outcome[] {
    this.#roundResults.push(...this.activeTimeline.getRoundResults(this.#roundResults.length));
    return this.#roundResults;
  }

  /** Returns the number of rounds that are decided at the current moment. */
  getDecidedRoundCount(): number {
    const { round, turn } = this.moment();
    return turn >= (this.getRoundResults()[round - 1]?.turn ?? Infinity) ? round : round - 1;
  }
}
