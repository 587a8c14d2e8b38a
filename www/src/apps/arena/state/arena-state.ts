/** The state of the arena page, and the actions that affect more than one store. */

import type { Moment, View } from "#types";
import { isScriptPath } from "../../../features/editor/lazy-editor.ts";
import type { Preferences } from "../../../features/preferences/preferences.ts";
import type { SavedBotStore } from "../../../features/saved-bots/saved-bot-store.ts";
import type { ArenaBattle } from "../../../runtime/arena-battle.ts";
import { getSystemTheme, isAutoplayAllowed } from "../../../runtime/canvas-renderer.ts";
import { BATTLE_START, type PlaybackController } from "../../../runtime/playback.ts";
import type { SetupError } from "../../../runtime/setup.ts";
import type { AngleConvention } from "../../../shared/angles.ts";
import { asList, getValueAtPath, type Json, type Path } from "../../../shared/json-path.ts";
import { Store } from "../../../shared/store.ts";
import type { EditCache } from "../../../ui/controls/edit-cache.ts";
import type { FormModel, ValidationError } from "../../../ui/controls/form.ts";
import type { Messages } from "../../../ui/notifications.ts";
import { HistoryPrefetcher } from "./history-prefetcher.ts";
import { ScoreEstimator } from "./score-estimator.ts";
import { ScriptErrorStore } from "./script-errors.ts";
import type { LoadedSetup, SetupStore } from "./setup-store.ts";
import type { ViewState } from "./view-state.ts";
import {
  createDefaultViewState,
  decodeLinkView,
  encodeLinkView,
  fitViewToBotCount,
  type PanelId,
} from "./view-state.ts";

/** The exclusive upper bound of new seeds, which keeps them short enough to read aloud. */
const SEED_LIMIT = 1_000_000;

export class ArenaState implements FormModel {
  readonly player: PlaybackController<ArenaBattle>;
  readonly view: Store<ViewState>;
  readonly messages = new Store<Messages>({});
  readonly scoreEstimator: ScoreEstimator;
  readonly historyPrefetcher: HistoryPrefetcher;
  readonly scriptErrors: ScriptErrorStore;
  /** Called when the user opens a script, but not when a reload or an undo reopens one. */
  onOpenScript: ((line?: number) => void) | undefined;

  #wasOver = false;
  #recordedBattle: ArenaBattle | undefined;

  constructor(
    readonly setupStore: SetupStore,
    readonly preferences: Store<Preferences>,
    readonly savedBots: SavedBotStore,
  ) {
    this.player = setupStore.player;
    this.view = new Store(createDefaultViewState(this.bots.length));
    this.scoreEstimator = new ScoreEstimator(setupStore, this.preferences);
    this.historyPrefetcher = new HistoryPrefetcher(this.player);
    this.scriptErrors = new ScriptErrorStore(setupStore);

    this.player.addEventListener("change", () => this.#handlePlayerChange());
    this.view.addEventListener("change", () => {
      setupStore.setProfiling(this.view.value.topics.includes("run-times"));
    });
  }

  get setup(): Json {
    return this.setupStore.setup;
  }

  get validationError(): ValidationError | undefined {
    return this.setupStore.validationError;
  }

  get validationErrors(): ValidationError[] {
    return this.setupStore.validationError ? [this.setupStore.validationError] : [];
  }

  get editCache(): EditCache {
    return this.setupStore.editCache;
  }

  get angles(): AngleConvention {
    return this.preferences.value.angles;
  }

  get folds(): Record<string, boolean> {
    return this.view.value.folds;
  }

  /** The resolved bots, with every default filled in. */
  get bots(): Json[] {
    return asList(getValueAtPath(this.setup, ["bots"]));
  }

  /** The bots in minimal form, with every default omitted. */
  get minimalBots(): Json[] {
    return asList(getValueAtPath(JSON.parse(this.setupStore.text), ["bots"]));
  }

  get revision(): number {
    return Number(getValueAtPath(this.setup, ["revision"]));
  }

  /** The render options of the battlefield. */
  get renderOptions(): View {
    const { theme } = this.preferences.value;
    const { overlays, eye, placing } = this.view.value;
    const resolvedTheme = theme === "system" ? getSystemTheme() : theme;
    return placing
      ? { theme: resolvedTheme, overlays: [], placing }
      : { theme: resolvedTheme, overlays, eye };
  }

  setValue(path: Path, value: Json, isDragging?: boolean): void {
    this.setupStore.editValue(path, value, isDragging);
  }

  addValidationError(validationError: ValidationError): void {
    this.setupStore.setValidationError(validationError);
  }

  endGesture(): void {
    this.setupStore.endGesture();
  }

  setFold(pathText: string, isOpen: boolean): void {
    this.view.updateValue({ folds: { ...this.folds, [pathText]: isOpen } });
  }

  openScript(path: Path, line?: number): void {
    this.onOpenScript?.(line);
    this.view.updateValue({ script: path });
  }

  /**
   * The path of the script being edited. `undefined` while another part replaces its part, until an
   * undo.
   */
  get openScriptPath(): Path | undefined {
    const { script } = this.view.value;
    return script && isScriptPath(this, script) ? script : undefined;
  }

  /** Opens another battle with a new view state. Returns the error if `source` is invalid. */
  openBattle(
    source: string | LoadedSetup,
    moment?: Moment,
    view: Partial<ViewState> = {},
  ): SetupError | undefined {
    const error = this.setupStore.openBattle(source, moment);
    if (error) return error;
    const initialState = this.setupStore.initialViewState;
    this.view.updateValue({ ...decodeLinkView(initialState.view, this.bots.length), ...view });
    this.messages.updateValue({ linkError: undefined });
    // A link to a moment refers to what is visible at that moment, so playback pauses there.
    const { round, turn } = initialState.moment ?? BATTLE_START;
    if (round > BATTLE_START.round || turn > BATTLE_START.turn) this.player.pausePlayback();
    else if (isAutoplayAllowed()) this.player.startPlayback();
    return undefined;
  }

  /** Returns this page's URL, encoding the setup, the current moment and the view. */
  createLink(topics = this.view.value.topics): string {
    const view = encodeLinkView({ ...this.view.value, topics });
    return new URL(
      this.player.battle.encodeLinkFragment(this.setupStore.source, view),
      location.href,
    ).href;
  }

  togglePlayback(): void {
    if (this.player.isPlaying) this.player.pausePlayback();
    else this.player.startPlayback();
  }

  /** Plays the current battle from its start. */
  restartBattle(): void {
    void this.player.seekToMoment(BATTLE_START);
    this.player.startPlayback();
  }

  randomizeSeed(): void {
    const previousSeed = Number(getValueAtPath(this.setup, ["seed"]));
    const seed = (previousSeed + 1 + Math.floor(Math.random() * (SEED_LIMIT - 1))) % SEED_LIMIT;
    this.setupStore.editValue(["seed"], seed, false, BATTLE_START);
    this.player.startPlayback();
  }

  seekToRound(round: number): void {
    const clampedRound = Math.max(1, Math.min(Math.round(round), this.player.battle.rounds));
    void this.player.seekToMoment({ round: clampedRound, turn: 0 });
  }

  togglePanel(panelId: PanelId): void {
    this.view.updateValue({ sheet: this.view.value.sheet === panelId ? null : panelId });
  }

  setPlacementMode(isPlacing: boolean): void {
    if (isPlacing) {
      this.player.pausePlayback();
      void this.player.seekToMoment(BATTLE_START);
      this.view.updateValue({ placing: isPlacing, sheet: null, enlarged: null });
    } else {
      this.view.updateValue({ placing: isPlacing });
    }
  }

  /**
   * Shows the bot at `botIndex` on the card at `side`. Swaps the cards if the other card has that
   * bot.
   */
  showBotOnCard(side: number, botIndex: number): void {
    const { cards } = this.view.value;
    const [thisCardBot, otherCardBot] = side === 0 ? cards : [cards[1], cards[0]];
    const nextOtherCardBot = otherCardBot === botIndex ? thisCardBot : otherCardBot;
    this.view.updateValue({
      cards: side === 0 ? [botIndex, nextOtherCardBot] : [nextOtherCardBot, botIndex],
    });
  }

  showToast(text: string, undo?: () => void, undoLabel?: string): void {
    this.messages.updateValue({ toast: { text, undo, undoLabel } });
  }

  showErrorToast(text: string): void {
    this.messages.updateValue({ toast: { text, isError: true } });
  }

  /** Adds the current battle, if it is finished, to the records of the saved bots in it. */
  recordResult(): void {
    const { battle, progress } = this.player;
    if (progress || !battle.isOver() || this.setupStore.isReplay) return;
    this.#recordedBattle = battle;
    this.savedBots.countBattle(this.minimalBots, battle.results());
  }

  #handlePlayerChange(): void {
    const { battle, progress, isPlaying, destination, isAtLoadTarget } = this.player;
    const view = this.view.value;
    const botCount = battle.bots().length;
    if (view.overlays.length !== botCount) this.view.updateValue(fitViewToBotCount(view, botCount));
    const isAtStart =
      destination.round === BATTLE_START.round && destination.turn === BATTLE_START.turn;
    if (view.placing && (isPlaying || !isAtStart)) this.setPlacementMode(false);

    // Dragging a slider on a finished battle produces many results, none of which is recorded.
    const isPreview = isAtLoadTarget && this.setupStore.isPreview;
    if (!isPreview && battle !== this.#recordedBattle) this.recordResult();

    if (progress || battle.isOver() === this.#wasOver) return;
    this.#wasOver = battle.isOver();
    if (this.#wasOver && view.sheet === null && !isAtLoadTarget)
      this.view.updateValue({ sheet: "score" });
    if (!this.#wasOver && view.sheet === "score") this.view.updateValue({ sheet: null });
  }
}
