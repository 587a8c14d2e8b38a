/**
 * The state of a figure: its setup, its battle, its playback range and its visibility.
 *
 * The model does not access the DOM. While the figure is off screen, playback and seeks are
 * deferred.
 */

import type { Knob, LinkState, Moment, View } from "#types";
import { isAutoplayAllowed } from "../runtime/canvas-renderer.ts";
import { InteractiveBattle, listOverlays } from "../runtime/interactive-battle.ts";
import { BATTLE_END, BATTLE_START, PlaybackController } from "../runtime/playback.ts";
import { recoverFromTraps } from "../runtime/recovery.ts";
import { createSetupError, runWithSetup } from "../runtime/setup.ts";
import { asObject, getValueAtPath, type Json, parsePath } from "../shared/json-path.ts";
import { waitForNextTask } from "../shared/tasks/scheduler.ts";
import { extractViewOptions, type FigureOptions, type Slider, validateNames } from "./options.ts";

/** `initialValue` is the parameter's value when the figure was mounted. */
export type FigureControl = Slider & { parameter: Knob; initialValue: Knob["value"] };

export class FigureModel extends EventTarget {
  readonly player: PlaybackController;
  /** The author's options, with the link's values as defaults. */
  readonly options: FigureOptions & { at: Moment };
  /** The minimal JSON of the setup. */
  text: string;
  /** The fully resolved setup. */
  setup: Json = null;
  controls: FigureControl[] = [];
  /** Whether the battle's fingerprint differs from the one in its link. */
  hasFingerprintMismatch = false;

  readonly #initialValues = new Map<string, Knob["value"]>();
  /** By path and kind: each part as it was when it was last replaced. */
  readonly #variants = new Map<string, Json>();
  readonly #disposal = new AbortController();
  #shouldPlay: boolean;
  #isVisible = false;
  /** The seek target to apply when the figure becomes visible. */
  #pendingSeek: Moment | undefined;
  /** The link's fingerprint, until it has been checked. */
  #expectedFingerprint: string | null;

  /**
   * Creates a model. The wasm must be loaded. Yields between stages, because a large setup is slow
   * to parse. Rejects with a `SetupError`.
   */
  static async fromOptions(inputOptions: FigureOptions): Promise<FigureModel> {
    const [initialView, text] = runWithSetup(
      inputOptions.setup,
      (setup) => [setup.getLinkState(), setup.formatMinimalJson()] as const,
    );
    await waitForNextTask();
    const model = new FigureModel(inputOptions, initialView, text);
    await waitForNextTask();
    return model;
  }

  private constructor(inputOptions: FigureOptions, initialView: LinkState, text: string) {
    super();
    const at = inputOptions.at ?? initialView.moment ?? BATTLE_START;
    if (inputOptions.until && !isBefore(at, inputOptions.until)) {
      const startText = `round ${at.round}, turn ${at.turn}`;
      throw createSetupError(
        "options.until",
        "the end time is not after the start time.",
        `Choose a time after ${startText}.`,
      );
    }
    const overlayNames = listOverlays().map(({ name }) => name);
    validateNames("options.overlays", inputOptions.overlays?.flat() ?? [], overlayNames);
    const definedEntries = Object.entries(inputOptions).filter(([, value]) => value !== undefined);
    this.options = {
      ...extractViewOptions(initialView.view),
      ...Object.fromEntries(definedEntries),
      setup: text,
      at,
    };
    this.text = text;
    this.player = new PlaybackController(this.#loadSetup(text));
    this.player.speed = inputOptions.speed ?? 1;
    this.player.addEventListener("change", () => this.#handlePlaybackChange());
    this.#pendingSeek = at;
    this.#expectedFingerprint = inputOptions.at ? null : initialView.fingerprint;
    this.#shouldPlay = (inputOptions.autoplay ?? true) && isAutoplayAllowed();
    recoverFromTraps(
      this.player,
      (moment) => this.#recreateBattle(moment),
      (error) => this.dispatchEvent(new CustomEvent("error", { detail: error })),
      this.#disposal.signal,
    );
  }

  /** Whether the figure is playing, or will play once it is visible. */
  get isPlaying(): boolean {
    return this.#shouldPlay;
  }

  /** Whether a seek is pending or in progress. */
  get isSeeking(): boolean {
    return this.#pendingSeek !== undefined || this.player.progress !== undefined;
  }

  get view(): View {
    return { overlays: this.options.overlays, eye: this.options.eye };
  }

  get isAtEnd(): boolean {
    return !this.isSeeking && !isBefore(this.player.destination, this.options.until ?? BATTLE_END);
  }

  startPlayback(): void {
    this.#shouldPlay = true;
    if (this.isAtEnd) void this.seekToTime(this.options.at);
    this.#resumePlayback();
  }

  pausePlayback(): void {
    this.#shouldPlay = false;
    this.player.pausePlayback();
  }

  stepTurn(): void {
    this.pausePlayback();
    if (!this.isSeeking) this.player.stepTurns(1);
  }

  seekToTime(moment: Moment): Promise<void> {
    [this.#pendingSeek, this.#expectedFingerprint] = [undefined, null];
    return this.player.seekToMoment(moment);
  }

  /**
   * Sets the value at `pathText` and replays to the same round and turn. An invalid value throws
   * and changes nothing.
   */
  setValue(pathText: string, value: unknown): Promise<void> {
    const text = runWithSetup(this.text, (setup) =>
      setup.formatWithParameter(pathText, JSON.stringify(value) ?? ""),
    );
    const replacedValue = getValueAtPath(this.setup, parsePath(pathText));
    const { kind } = asObject(replacedValue);
    if (kind) this.#variants.set(`${pathText} ${kind}`, replacedValue);
    this.dispatchEvent(new CustomEvent("beforeset", { detail: pathText }));
    const battle = this.#loadSetup(text);
    const moment = this.#pendingSeek ?? this.player.destination;
    [this.#pendingSeek, this.#expectedFingerprint, this.hasFingerprintMismatch] = [
      undefined,
      null,
      false,
    ];
    const seekCompletion = this.player.loadBattle(battle, moment);
    this.dispatchEvent(new Event("setup"));
    return seekCompletion;
  }

  /**
   * Returns the part at `pathText` as it was when it last had `kind`, with its script and values.
   */
  getVariant(pathText: string, kind: Json): Json | undefined {
    return typeof kind === "string" ? this.#variants.get(`${pathText} ${kind}`) : undefined;
  }

  setVisible(isVisible: boolean): void {
    this.#isVisible = isVisible;
    const pendingSeek = this.#pendingSeek;
    if (!isVisible) {
      if (this.player.progress) this.#pendingSeek = this.player.destination;
      this.player.stopPlayback();
      return;
    }
    this.#pendingSeek = undefined;
    if (pendingSeek)
      void this.player.seekToMoment(pendingSeek).then(() => this.#checkFingerprint());
    this.#resumePlayback();
  }

  /** Returns the URL fragment of a link to the current turn and view. */
  encodeLink(): string {
    const { overlays, eye, inspectors } = this.options;
    const firstInspectors = inspectors?.map((names) => [names].flat()[0] ?? "");
    const view = { overlays, inspectors: firstInspectors, eye };
    return runWithSetup(this.text, (setup) => this.player.battle.encodeLinkFragment(setup, view));
  }

  dispose(): void {
    this.#shouldPlay = false;
    this.#expectedFingerprint = null;
    this.#disposal.abort();
    this.player.dispose();
  }

  /**
   * Replaces a battle that a wasm trap has invalidated, and seeks to `moment` once the figure is
   * visible.
   */
  #recreateBattle(moment: Moment): void {
    this.#pendingSeek ??= moment;
    void this.player.loadBattle(this.#loadSetup(this.text), BATTLE_START);
    this.setVisible(this.#isVisible);
  }

  #loadSetup(text: string): InteractiveBattle {
    return runWithSetup(text, (setup) => {
      const { sliders = [], inspectors = [] } = this.options;
      this.controls = sliders.flatMap((sliderOption) => {
        const slider = typeof sliderOption === "string" ? { place: sliderOption } : sliderOption;
        try {
          const parameter = setup.getParameter(slider.place);
          const initialValue = this.#initialValues.get(slider.place) ?? parameter.value;
          this.#initialValues.set(slider.place, initialValue);
          return [{ ...slider, parameter, initialValue }];
        } catch (error) {
          // The sliders of a part are omitted while the reader has replaced the part with another
          // kind.
          if (this.setup === null) throw error;
          return [];
        }
      });
      [this.text, this.setup] = [text, setup.getResolvedJson()];
      return new InteractiveBattle(setup, inspectors.flat().includes("run-times"));
    });
  }

  #resumePlayback(): void {
    if (this.#shouldPlay && this.#isVisible) this.player.startPlayback();
  }

  #checkFingerprint(): void {
    if (this.#expectedFingerprint === null || this.isSeeking) return;
    this.hasFingerprintMismatch =
      this.player.battle.results().fingerprint !== this.#expectedFingerprint;
    this.#expectedFingerprint = null;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Moves `options.at` back if the battle or the round has ended there, in which case no turn would
   * play. The new range has the same turn count and ends with the round, or else is the entire
   * battle. Returns whether `options.at` changed.
   */
  #rewindEmptyRange(): boolean {
    const { battle } = this.player;
    const { at, until } = this.options;
    const { round, turn } = battle.moment();
    if (this.isSeeking || isBefore(at, { round, turn })) return false;
    const isRoundOver = battle.isHistoryComplete(round) && turn === battle.getLastHistoryTurn();
    if (!battle.isOver() && !(isRoundOver && until?.round === round)) return false;
    this.#checkFingerprint();
    this.options.at =
      until?.round === at.round
        ? { round, turn: Math.max(turn - until.turn + at.turn, 0) }
        : BATTLE_START;
    return true;
  }

  #handlePlaybackChange(): void {
    if (this.#rewindEmptyRange() && this.#shouldPlay) {
      void this.seekToTime(this.options.at);
      this.#resumePlayback();
      return;
    }
    if (this.#shouldPlay && this.#isVisible && this.isAtEnd) {
      const { until, loop = until !== undefined } = this.options;
      if (loop) this.startPlayback();
      else this.pausePlayback();
      return;
    }
    this.dispatchEvent(new Event("change"));
  }
}

function isBefore(first: Moment, second: Moment): boolean {
  return first.round === second.round ? first.turn < second.turn : first.round < second.round;
}
