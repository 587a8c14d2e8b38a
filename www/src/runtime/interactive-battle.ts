/** A battle for interactive display, with a per-turn history. Figures and the arena use it. */

import { listOverlays as listOverlaysOfView, type Setup } from "#bindings";
import type { BotIdentity, Overlay, Tank, TopicPanels, View } from "#types";
import { Battle } from "./battle.ts";

export class InteractiveBattle extends Battle {
  readonly #bots: BotIdentity[];

  /** Run-time panels exist only if `isProfiled` is set. */
  constructor(
    setup: Setup,
    readonly isProfiled = false,
  ) {
    super(setup, true, isProfiled);
    this.#bots = super.bots();
  }

  override bots(): BotIdentity[] {
    return this.#bots;
  }

  /**
   * Returns the URL fragment of a link to the current moment. `setup` must be this battle's setup.
   */
  encodeLinkFragment(setup: Setup, view: object): string {
    return this.activeTimeline.encodeLink(setup, JSON.stringify(view));
  }

  getTanks(): Tank[] {
    return this.activeTimeline.getTanks();
  }

  /**
   * Returns the topics that a bot has panels for at the current turn, and the panels of
   * `requestedTopic`.
   */
  inspectTopic(botIndex: number, requestedTopic: string): TopicPanels {
    return this.activeTimeline.inspectTopic(botIndex, requestedTopic);
  }

  /**
   * Records up to `maxTurns` more turns of the history of `round`, without changing the current
   * moment. Returns `true` if that history is complete.
   */
  prefetchHistory(round: number, maxTurns: number): boolean {
    return this.isLoading || this.activeTimeline.prefetchHistory(round, maxTurns);
  }

  isHistoryComplete(round: number): boolean {
    return this.prefetchHistory(round, 0);
  }

  /** Returns the last turn in the history of the current round. */
  getLastHistoryTurn(): number {
    return Math.max(this.activeTimeline.getHistoryTurnCount() - 1, 0);
  }
}

/** Returns every overlay that a `View` can name. The wasm must be loaded. */
export function listOverlays(view: View = {}): Overlay[] {
  return listOverlaysOfView(JSON.stringify({ theme: view.theme }));
}
