/**
 * Undo and redo stacks that survive reloads and navigation within a tab.
 *
 * A `Step` is a JSON-serializable snapshot of the state to return to. The owner of that state
 * records a step before each change, and applies steps in its `StepApplier`.
 */

import { asList, asObject } from "./json-path.ts";
import { readTabValue, writeTabValue } from "./storage/tab-storage.ts";

const MAX_STEPS = 100;
/** Leaves most of `sessionStorage`, about 5 million characters, to the current state and drafts. */
const MAX_STORED_CHARACTERS = 1_000_000;

/** Restores `step`. Returns a snapshot of the state that it replaced, or `undefined` if there is none. */
export type StepApplier<Step> = (step: Step) => Step | undefined;

export class UndoHistory<Step> {
  #undoStack: Step[] = [];
  #redoStack: Step[] = [];
  #gestureId: string | undefined;

  /** Change `storageKey` whenever `Step` changes shape. Without one, the steps stay in memory. */
  constructor(private readonly storageKey?: string) {
    this.#loadSteps();
    // While this page was in the back/forward cache, another instance may have recorded steps.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#loadSteps());
  }

  /** Oldest first. */
  get undoStack(): readonly Step[] {
    return this.#undoStack;
  }

  /** The next step to redo is last. */
  get redoStack(): readonly Step[] {
    return this.#redoStack;
  }

  /** Records the state before a change. Consecutive changes with one `gestureId` make one step. */
  recordStep(step: Step, gestureId?: string): void {
    if (gestureId !== undefined && gestureId === this.#gestureId) return;
    this.#gestureId = gestureId;
    this.#undoStack = [...this.#undoStack, step].slice(-MAX_STEPS);
    this.#redoStack = [];
    this.#storeSteps();
  }

  /** Makes the next change a step of its own, whatever its `gestureId`. */
  endGesture(): void {
    this.#gestureId = undefined;
  }

  undoStep(applyStep: StepApplier<Step>): void {
    this.#transferStep(this.#undoStack, this.#redoStack, applyStep);
  }

  redoStep(applyStep: StepApplier<Step>): void {
    this.#transferStep(this.#redoStack, this.#undoStack, applyStep);
  }

  #transferStep(source: Step[], target: Step[], applyStep: StepApplier<Step>): void {
    const step = source.pop();
    if (step === undefined) return;
    this.endGesture();
    const replacedState = applyStep(step);
    if (replacedState !== undefined) target.push(replacedState);
    this.#storeSteps();
  }

  #loadSteps(): void {
    if (this.storageKey === undefined) return;
    const { past, future } = asObject(readTabValue(this.storageKey) ?? null);
    if (!past || !future) return;
    this.#undoStack = asList(past) as Step[];
    this.#redoStack = asList(future) as Step[];
    this.endGesture();
  }

  /** Stores the nearest steps of each stack, halving their number until they fit. */
  #storeSteps(): void {
    if (this.storageKey === undefined) return;
    for (let stepCount = MAX_STEPS; stepCount > 0; stepCount >>= 1) {
      const stacks = {
        past: this.#undoStack.slice(-stepCount),
        future: this.#redoStack.slice(-stepCount),
      };
      const isSmallEnough = JSON.stringify(stacks).length <= MAX_STORED_CHARACTERS;
      if (isSmallEnough && writeTabValue(this.storageKey, stacks)) return;
    }
    writeTabValue(this.storageKey, undefined);
  }
}
