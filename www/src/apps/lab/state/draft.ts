/** A job being edited. Each of its bots and settings is valid, but the job may be incomplete. */

import type { JobKind } from "#types";
import { catchSetupError, createSetupError, SetupError } from "../../../runtime/setup.ts";
import {
  asList,
  asObject,
  formatPath,
  getValueAtPath,
  type Json,
  type JsonObject,
  type Path,
  withValueAtPath,
} from "../../../shared/json-path.ts";
import { EditCache } from "../../../ui/controls/edit-cache.ts";
import type { FormModel, ValidationError } from "../../../ui/controls/form.ts";
import type { ChangeType } from "../../../ui/controls/item-ids.ts";
import { describeBot, resolveSettings } from "../bindings.ts";
import { JOB_TYPES } from "../job-types.ts";
import { minimizeJob, resolveJob } from "./job-json.ts";

export class JobDraft extends EventTarget implements FormModel {
  readonly angles = "classic";
  /** The fully resolved settings, plus `bots` and `against`. */
  setup: JsonObject = {};
  /** The JSON of the job's minimal form, which Rust reads. */
  text = "";
  validationErrors: readonly ValidationError[] = [];
  folds: Record<string, boolean> = {};
  /** The path of the script whose editor is open. */
  openScriptPath: Path | undefined;
  /** Identifies the slider drag in progress, if it made the last change of `setup`. */
  gestureId: string | undefined;

  readonly editCache: EditCache;

  #gestureCount = 0;

  /** `storedEdits` is the last value passed to `storeEdits`. Throws a `SetupError`. */
  constructor(
    readonly kind: JobKind,
    job: JsonObject,
    storedEdits: JsonObject | undefined,
    storeEdits: (edits: JsonObject) => void,
  ) {
    super();
    this.editCache = new EditCache(storedEdits?.cache, (cache) =>
      storeEdits({ jobText: this.text, cache }),
    );
    // A later release can resolve the same job to other values, so its bots are matched by index.
    this.loadJob(job, storedEdits?.jobText === JSON.stringify(job) ? "undo" : "replace");
  }

  /** Replaces the entire job. On invalid input, throws a `SetupError` and changes nothing. */
  loadJob(job: JsonObject, changeType: ChangeType): void {
    this.#setSetup(resolveJob(this.kind, job), [], changeType);
  }

  getList(key: string): Json[] {
    return asList(this.setup[key] ?? null);
  }

  setValue(path: Path, value: Json, isDragging = false): void {
    const setup = catchSetupError(() =>
      this.#validateEdit(path, withValueAtPath(this.setup, path, value)),
    );
    if (setup instanceof SetupError) {
      this.addValidationError({ path, value, error: setup });
      return;
    }
    const gestureId = isDragging
      ? `${this.kind} ${formatPath(path)} ${this.#gestureCount}`
      : undefined;
    this.#setSetup(setup, path, path.length > 2 ? "edit" : "replace", gestureId);
  }

  /** Returns whether `job`, in any form, equals this job. Throws a `SetupError`. */
  isSameJob(job: JsonObject): boolean {
    return JSON.stringify(minimizeJob(this.kind, resolveJob(this.kind, job))) === this.text;
  }

  /** Returns `setup` with `bots`, keeping only the varied parameters that the first bot has. */
  withBots(bots: Json[]): JsonObject {
    const metadata = bots.map(describeBot);
    const setup = { ...this.setup, bots: metadata.map(({ resolved }) => resolved) };
    if (!("parameters" in setup)) return setup;
    const paths = metadata[0]?.parameters.map(({ path }) => path) ?? [];
    const parameters = this.getList("parameters").filter((parameter) =>
      paths.includes(String(asObject(parameter).path)),
    );
    return { ...setup, parameters };
  }

  setBots(bots: Json[]): void {
    this.#setSetup(this.withBots(bots), ["bots"], "replace");
  }

  addValidationError(validationError: ValidationError): void {
    const otherErrors = this.validationErrors.filter(
      ({ path }) => formatPath(path) !== formatPath(validationError.path),
    );
    this.validationErrors = [...otherErrors, validationError];
    this.dispatchEvent(new Event("change"));
  }

  discardValidationError(path: Path): void {
    this.#setSetup(this.setup, path, "edit");
  }

  /** Applies each script draft that was typed just before the page closed, or rejects it again. */
  applyScriptDrafts(): void {
    const { editCache } = this;
    for (const path of editCache.listDraftPaths(this.setup)) {
      const key = editCache.getKey(path);
      const draft = editCache.getDraft(key);
      if (draft?.baseSource !== getValueAtPath(this.setup, path)) continue;
      this.setValue(path, draft.text);
      if (getValueAtPath(this.setup, path) === draft.text) editCache.setDraft(key, undefined);
    }
  }

  endGesture(): void {
    if (this.gestureId === undefined) return;
    this.gestureId = undefined;
    this.#gestureCount++;
    this.dispatchEvent(new Event("change"));
  }

  openScript(path: Path): void {
    this.openScriptPath = path;
    this.dispatchEvent(new Event("change"));
  }

  setFold(pathText: string, isOpen: boolean): void {
    this.folds = { ...this.folds, [pathText]: isOpen };
    this.dispatchEvent(new Event("change"));
  }

  /** Sets `setup`, and discards the validation errors at and below `changedPath`. */
  #setSetup(
    setup: JsonObject,
    changedPath: Path,
    changeType: ChangeType,
    gestureId?: string,
  ): void {
    this.text = JSON.stringify(minimizeJob(this.kind, setup));
    this.setup = setup;
    this.gestureId = gestureId;
    this.validationErrors = this.validationErrors.filter(({ path }) =>
      changedPath.some((key, depth) => key !== path[depth]),
    );
    // Only the job types with a fixed bot count have controls for their bots.
    if (Array.isArray(JOB_TYPES[this.kind].bots)) this.editCache.trackSetup(setup, changeType);
    this.dispatchEvent(new Event("change"));
  }

  /** Validates and resolves, in Rust, the bot or the settings that the edit at `path` changed. */
  #validateEdit(path: Path, editedSetup: Json): JsonObject {
    const { bots: _bots, against: _against, ...jobSettings } = asObject(editedSetup);
    if (path[0] !== "bots")
      return { ...asObject(editedSetup), ...resolveSettings(this.kind, jobSettings) };
    if (path.length === 1) return asObject(editedSetup);
    const botPath = path.slice(0, 2);
    const metadata = catchSetupError(() => describeBot(getValueAtPath(editedSetup, botPath)));
    if (metadata instanceof SetupError)
      throw createSetupError(metadata.place || formatPath(botPath), metadata.cause, metadata.fix);
    return asObject(withValueAtPath(editedSetup, botPath, metadata.resolved));
  }
}
