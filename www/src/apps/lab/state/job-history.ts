/** The undo history of all job types, and the toast that offers to undo the last change. */

import type { JobKind } from "#types";
import { type JsonObject, listObjects } from "../../../shared/json-path.ts";
import type { Store } from "../../../shared/store.ts";
import { UndoHistory } from "../../../shared/undo-history.ts";
import type { Messages } from "../../../ui/notifications.ts";
import type { JobDraft } from "./draft.ts";
import type { DraftSnapshot } from "./draft-store.ts";

/** `text` is a value of `JobDraft.text`. */
export interface UndoStep {
  kind: JobKind;
  text: string;
}

export interface JobHistoryHost {
  messages: Store<Messages>;
  /** Returns the replaced step, or `undefined` if `step` is invalid in this release. */
  restoreStep(step: UndoStep): UndoStep | undefined;
  /** Called after each undo and redo. */
  handleRestore(): void;
}

export class JobHistory {
  readonly steps = new UndoHistory<UndoStep>("lab.undo.1");

  #isRestoringStep = false;
  /** The toast that offers an undo, which is hidden at the next change of a job. */
  #undoToast: Messages["toast"];
  /** Reverts the effects outside the job of the change that `#undoToast` refers to. */
  #undoSideEffect: (() => void) | undefined;

  constructor(private readonly host: JobHistoryHost) {}

  undo(): void {
    if (this.#isUndoToastShown) this.#undoSideEffect?.();
    this.steps.undoStep((step) => this.#restoreStep(step));
    this.host.handleRestore();
  }

  redo(): void {
    this.steps.redoStep((step) => this.#restoreStep(step));
    this.host.handleRestore();
  }

  /**
   * Shows `text` with a button that undoes the last change.
   * While it is shown, any `undo` also calls `undoSideEffect`.
   */
  offerUndo(text: string, undoSideEffect?: () => void): void {
    this.#undoSideEffect = undoSideEffect;
    this.#undoToast = { text, undo: () => this.undo() };
    this.host.messages.updateValue({ toast: this.#undoToast });
  }

  recordChange({ kind, setup, gestureId }: JobDraft, previous: DraftSnapshot): void {
    if (this.#isUndoToastShown) this.host.messages.updateValue({ toast: undefined });
    if (this.#isRestoringStep) return;
    // All the edits that one event makes, such as those of an `.rrc` file, are one step.
    this.steps.recordStep({ kind, text: previous.text }, gestureId ?? "event");
    if (gestureId === undefined) queueMicrotask(() => this.steps.endGesture());
    const hasLostScript =
      setup.bots !== previous.setup.bots && countScripts(setup) < countScripts(previous.setup);
    if (hasLostScript) this.offerUndo("Removed a script.");
  }

  get #isUndoToastShown(): boolean {
    return this.#undoToast !== undefined && this.host.messages.value.toast === this.#undoToast;
  }

  #restoreStep(step: UndoStep): UndoStep | undefined {
    this.#isRestoringStep = true;
    const replacedStep = this.host.restoreStep(step);
    this.#isRestoringStep = false;
    return replacedStep;
  }
}

function countScripts({ bots = [] }: JsonObject): number {
  return listObjects(bots).filter(
    ([, object]) => typeof (object.source ?? object.script) === "string",
  ).length;
}
