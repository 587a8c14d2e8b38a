/**
 * One valid setup, its undo history, and the player of its battle.
 *
 * Every change passes through this store and is parsed by Rust. A rejected change leaves the setup
 * and the battle unchanged. A newer change aborts the seek of an older one, so work never queues.
 * Views listen for `change`; `leave` is dispatched before another battle replaces the current one.
 */

import { Setup } from "#bindings";
import type { LinkState, Moment } from "#types";
import { ArenaBattle } from "../../../runtime/arena-battle.ts";
import { BATTLE_START, PlaybackController } from "../../../runtime/playback.ts";
import { readDocument } from "../../../runtime/replay.ts";
import {
  catchSetupError,
  createSetupError,
  SetupError,
  wrapWasmErrors,
} from "../../../runtime/setup.ts";
import { formatPath, type Json, type Path, withValueAtPath } from "../../../shared/json-path.ts";
import { readTabValue, writeTabValue } from "../../../shared/storage/tab-storage.ts";
import { waitForNextTask } from "../../../shared/tasks/scheduler.ts";
import { UndoHistory } from "../../../shared/undo-history.ts";
import { EditCache } from "../../../ui/controls/edit-cache.ts";
import type { ValidationError } from "../../../ui/controls/form.ts";
import type { ChangeType } from "../../../ui/controls/item-ids.ts";

const EDIT_CACHE_KEY = "edits.1";

/** An entry of the undo or redo stack. */
export interface UndoEntry {
  /** The setup in minimal form. */
  text: string;
  /**
   * The last moment of the entry's battle. Set only if the step switches battles, not for an edit.
   */
  moment?: Moment;
}

export interface LoadedSetup {
  /** The displayed setup, link or replay. It is freed when it is replaced. */
  source: Setup;
  setup: Json;
  text: string;
  link: string;
  battle: ArenaBattle;
  isReplay: boolean;
  isReadOnly: boolean;
}

export class SetupStore extends EventTarget {
  readonly player: PlaybackController<ArenaBattle>;
  readonly editCache = new EditCache(readTabValue(EDIT_CACHE_KEY), (value) =>
    writeTabValue(EDIT_CACHE_KEY, value),
  );
  validationError: ValidationError | undefined;
  /** Whether the battle's fingerprint differs from the one in the link that it was opened from. */
  hasFingerprintMismatch = false;
  /** Whether a slider position, undo or redo produced the battle, and not a discrete edit. */
  isPreview = false;

  #history = new UndoHistory<UndoEntry>();
  #current: LoadedSetup;
  #isProfiled = false;

  /** Throws a `SetupError` if `text` is not a setup or a link. */
  constructor(text: string) {
    super();
    this.#current = this.#parseSetup(text);
    this.editCache.trackSetup(this.setup, "replace");
    this.player = new PlaybackController(this.#current.battle);
  }

  get history(): UndoHistory<UndoEntry> {
    return this.#history;
  }

  setHistory(history: UndoHistory<UndoEntry>): void {
    this.#history = history;
    this.#dispatchChange();
  }

  /** The resolved setup, with every default filled in. */
  get setup(): Json {
    return this.#current.setup;
  }

  /** The setup as minimal JSON. */
  get text(): string {
    return this.#current.text;
  }

  /** This page's URL, encoding the current setup. */
  get link(): string {
    return new URL(this.#current.link, location.href).href;
  }

  get source(): Setup {
    return this.#current.source;
  }

  /** The moment, fingerprint and view in the battle's link. */
  get initialViewState(): LinkState {
    return this.source.getLinkState();
  }

  get isReplay(): boolean {
    return this.#current.isReplay;
  }

  /**
   * Whether the battle is a recording, or a replay without bots. Its setup is then a read-only
   * placeholder.
   */
  get isReadOnlyReplay(): boolean {
    return this.#current.isReadOnly;
  }

  /** Sets the value at `path`, and seeks the new battle to `moment`, by default the current one. */
  editValue(path: Path, value: Json, isDragging = false, moment?: Moment): SetupError | undefined {
    const text = JSON.stringify(withValueAtPath(this.setup, path, value));
    const changeType = path.length === 2 && path[0] === "bots" ? "replace" : "edit";
    const error = this.replaceSetup(
      text,
      isDragging ? formatPath(path) : undefined,
      moment,
      changeType,
    );
    if (error) this.setValidationError({ path, value, error });
    return error;
  }

  setValidationError(validationError: ValidationError): void {
    this.validationError = validationError;
    this.#dispatchChange();
  }

  /**
   * Like `editValue`, but replaces the entire setup. Calls with the same `gestureId` form one undo
   * step.
   */
  replaceSetup(
    text: string,
    gestureId?: string,
    moment = this.player.destination,
    changeType: ChangeType = "replace",
  ): SetupError | undefined {
    if (this.isReadOnlyReplay) {
      return createSetupError(
        "the replay",
        "it does not contain all of its bots, so it cannot be changed.",
        "Open another battle.",
      );
    }
    const loadedSetup = catchSetupError(() => this.#parseSetup(text));
    if (loadedSetup instanceof SetupError) return loadedSetup;
    if (loadedSetup.text === this.text) {
      disposeLoadedSetup(loadedSetup);
      this.clearValidationError();
      return undefined;
    }
    this.history.recordStep({ text: this.text }, gestureId);
    this.isPreview = gestureId !== undefined;
    this.#activateSetup(loadedSetup, changeType, moment);
    return undefined;
  }

  endGesture(): void {
    this.history.endGesture();
  }

  /**
   * Parses the text of a file or link across several tasks, for `openBattle`. Returns `undefined`
   * if `signal` aborts.
   */
  async loadDocument(
    chunks: readonly string[],
    signal: AbortSignal,
    onProgress?: (fraction: number) => void,
  ): Promise<LoadedSetup | SetupError | undefined> {
    const source = await readDocument(chunks, signal, onProgress);
    if (!(source instanceof Setup)) return source;
    await waitForNextTask();
    const loadedSetup = this.#loadSetup(source);
    await waitForNextTask();
    return signal.aborted ? void disposeLoadedSetup(loadedSetup) : loadedSetup;
  }

  /**
   * Replaces the current battle with that of `source`. Returns the error if `source` is invalid.
   */
  openBattle(source: string | LoadedSetup, moment?: Moment): SetupError | undefined {
    const loadedSetup =
      typeof source === "string" ? catchSetupError(() => this.#parseSetup(source)) : source;
    if (loadedSetup instanceof SetupError) return loadedSetup;
    if (loadedSetup.text !== this.text) this.dispatchEvent(new Event("leave"));
    if (loadedSetup.text !== this.text && !this.isReadOnlyReplay) {
      this.history.recordStep({ text: this.text, moment: this.player.destination });
    }
    this.endGesture();
    this.isPreview = false;
    const initialState = loadedSetup.source.getLinkState();
    this.#activateSetup(
      loadedSetup,
      "replace",
      moment ?? initialState.moment ?? BATTLE_START,
      moment ? null : initialState.fingerprint,
    );
    return undefined;
  }

  /**
   * Sets whether battles measure the bots' run times. Enabling it simulates an unprofiled battle
   * again.
   */
  setProfiling(isProfiled: boolean): void {
    this.#isProfiled = isProfiled;
    if (isProfiled && !this.player.battle.isProfiled) {
      this.#activateSetup(this.#loadSetup(this.source), "replace", this.player.destination);
    }
  }

  undo(): void {
    this.#restoreStep(this.history.undoStack.at(-1), (inverse) =>
      this.history.undoStep(() => inverse),
    );
  }

  redo(): void {
    this.#restoreStep(this.history.redoStack.at(-1), (inverse) =>
      this.history.redoStep(() => inverse),
    );
  }

  clearValidationError(): void {
    this.validationError = undefined;
    this.#dispatchChange();
  }

  /** Calls `transferStep` before `change` is dispatched, because listeners read the history. */
  #restoreStep(step: UndoEntry | undefined, transferStep: (inverse?: UndoEntry) => void): void {
    if (!step) return;
    const loadedSetup = catchSetupError(() => this.#parseSetup(step.text));
    // A history that was stored by another release may hold a setup that this one cannot read.
    if (loadedSetup instanceof SetupError) {
      transferStep();
      this.#dispatchChange();
      return;
    }
    const moment = this.player.destination;
    transferStep(
      this.isReadOnlyReplay ? undefined : { text: this.text, moment: step.moment && moment },
    );
    this.isPreview = true;
    this.#activateSetup(loadedSetup, "undo", step.moment ?? moment);
  }

  #parseSetup(text: string): LoadedSetup {
    return this.#loadSetup(wrapWasmErrors(() => new Setup(text)));
  }

  #loadSetup(source: Setup): LoadedSetup {
    const battle = new ArenaBattle(source, this.#isProfiled);
    const [setup, text, link] = [
      source.getResolvedJson(),
      source.formatMinimalJson(),
      source.encodeLink(),
    ];
    const [isReplay, isReadOnly] = [source.isReplay(), !battle.isReproducibleFromSetup()];
    return { source, setup, text, link, battle, isReplay, isReadOnly };
  }

  /**
   * Makes `loadedSetup` current and seeks to `moment`. `fingerprint` is the expected value there,
   * if any.
   */
  #activateSetup(
    loadedSetup: LoadedSetup,
    changeType: ChangeType,
    moment: Moment,
    fingerprint: string | null = null,
  ): void {
    if (loadedSetup.source !== this.source) this.source.free();
    this.#current = loadedSetup;
    this.editCache.trackSetup(loadedSetup.setup, changeType);
    this.validationError = undefined;
    this.hasFingerprintMismatch = false;
    void this.player.loadBattle(loadedSetup.battle, moment).then(() => {
      if (fingerprint === null || this.#current !== loadedSetup || !this.player.isAtLoadTarget)
        return;
      this.hasFingerprintMismatch = loadedSetup.battle.results().fingerprint !== fingerprint;
      this.#dispatchChange();
    });
    this.#dispatchChange();
  }

  #dispatchChange(): void {
    this.dispatchEvent(new Event("change"));
  }
}

function disposeLoadedSetup({ battle, source }: LoadedSetup): void {
  battle.dispose();
  source.free();
}
