/** The interface between controls and their owner, and the templates that all controls share. */

import { html, nothing, type TemplateResult } from "lit";
import { ChevronDown, Undo } from "lucide";
import type { SchemaField } from "../../runtime/schema/param-type.ts";
import type { SetupError } from "../../runtime/setup.ts";
import type { AngleConvention } from "../../shared/angles.ts";
import {
  asObject,
  formatPath,
  getValueAtPath,
  type Json,
  type Path,
} from "../../shared/json-path.ts";
import { renderDefinitions } from "../definitions.ts";
import { type Markup, renderIconButton } from "../widgets.ts";
import type { EditCache } from "./edit-cache.ts";

/**
 * A setup being edited. Controls are stateless: they render this model and report changes to it.
 */
export interface FormModel {
  /** The last valid setup, fully resolved. */
  readonly setup: Json;
  /** The rejected edits that controls still show, at most one for each path. */
  readonly validationErrors: readonly ValidationError[];
  readonly editCache: EditCache;
  readonly angles: AngleConvention;
  /** Whether each fold that the user has toggled is expanded, keyed by formatted path. */
  readonly folds: Readonly<Record<string, boolean>>;
  /**
   * Sets the value at `path`. `isDragging` means that more edits of the same gesture may follow.
   */
  setValue(path: Path, value: Json, isDragging?: boolean): void;
  /** Reports an edit that was rejected before it could be applied. */
  addValidationError(validationError: ValidationError): void;
  /** Ends the current gesture. */
  endGesture(): void;
  setFold(pathText: string, isOpen: boolean): void;
  /** Shows the editor of the script at `path`. */
  openScript(path: Path): void;
}

export interface ValidationError {
  path: Path;
  value: Json;
  error: SetupError;
}

/** A path in a form, with its display options. */
export interface FieldBinding {
  form: FormModel;
  path: Path;
  label: string;
  /** The JSON key that `label` stands for, if the value is a field. */
  key?: string;
  /** The value that a reset restores, or `undefined` if there is no reset. */
  base: Json | undefined;
  /** The number of enclosing parts. Deeper values initially show fewer fields. */
  depth: number;
  /** Buttons for the end of the first row, which then has no visible label. */
  tools?: TemplateResult;
}

/** Returns the binding of one field of the record or part in `binding`. */
export function createFieldBinding(
  binding: FieldBinding,
  { key, label, schema }: SchemaField,
): FieldBinding {
  const inheritedBase = asObject(binding.base ?? null)[key];
  const base = inheritedBase === undefined ? schema.default : inheritedBase;
  const { form, depth } = binding;
  return { form, depth, base, path: [...binding.path, key], label, key };
}

export function getBoundValue({ form, path }: FieldBinding): Json {
  return getValueAtPath(form.setup, path);
}

export function findValidationError({
  form,
  path,
}: Pick<FieldBinding, "form" | "path">): ValidationError | undefined {
  return form.validationErrors.find(
    (validationError) => formatPath(validationError.path) === formatPath(path),
  );
}

/** Returns the paths whose control or editor holds input that `form.setup` lacks. */
export function listUnappliedPaths(form: FormModel): Path[] {
  const draftPaths = form.editCache
    .listDraftPaths(form.setup)
    .filter((path) => !findValidationError({ form, path }));
  return [...form.validationErrors.map(({ path }) => path), ...draftPaths];
}

/** Renders an error for each of `listUnappliedPaths`, for a view that uses `form.setup`. */
export function renderUnappliedEdits(form: FormModel): TemplateResult[] {
  return listUnappliedPaths(form).map((path) => {
    const cause =
      findValidationError({ form, path })?.error.cause ?? "its editor holds a different text.";
    return html`<p class="notice" role="alert">
      <b>Your edit of ${formatPath(path)} is not applied:</b> ${cause} <span>Correct or discard it.</span>
    </p>`;
  });
}

/**
 * Switches the value at `path` to the cached variant `name`, or to `newValue` if none is cached.
 */
export function switchVariant(
  { form, path }: Pick<FieldBinding, "form" | "path">,
  name: string,
  newValue: Json,
): void {
  const cachedValue = newValue === null ? undefined : form.editCache.getVariants(path)[name];
  form.editCache.saveVariant(path, getValueAtPath(form.setup, path));
  form.setValue(path, cachedValue ?? newValue);
  // The cached value can exceed a limit of the whole setup, such as its memory.
  if (cachedValue !== undefined && findValidationError({ form, path }))
    form.setValue(path, newValue);
}

/**
 * Returns the rejected input if there is any, so that the user can correct it, or else the bound
 * value.
 */
export function getEnteredValue(binding: FieldBinding): Json {
  const validationError = findValidationError(binding);
  return validationError ? validationError.value : getBoundValue(binding);
}

/**
 * Renders an error beside the control that has `label`. An error that is located at another path
 * keeps that path.
 */
export function renderControlError(
  { path, error }: ValidationError,
  label: string,
): TemplateResult {
  return renderErrorNotice(error, error.place === formatPath(path) ? label : error.place);
}

export function renderErrorNotice(error: SetupError, heading = error.place): TemplateResult {
  return html`<p class="notice" role="alert"><b>${heading}:</b> ${error.cause} <span>${error.fix}</span></p>`;
}

export function isFoldOpen({ form, path }: FieldBinding, isOpenByDefault = false): boolean {
  return form.folds[formatPath(path)] ?? isOpenByDefault;
}

export function renderFoldButton(binding: FieldBinding, isExpanded: boolean): TemplateResult {
  const toggleFold = () => binding.form.setFold(formatPath(binding.path), !isExpanded);
  return renderIconButton(`More of ${binding.label}`, ChevronDown, toggleFold, {
    expanded: isExpanded,
  });
}

export interface RowOptions {
  help: string;
  input: TemplateResult;
  /** Whether a reset would change the value. */
  changed: boolean;
  fold?: Markup;
}

/**
 * Renders a label, an input whose ID is the formatted path, a reset button, any validation error
 * and the help text, which ends with the JSON key and the definitions of its glossary terms.
 */
export function renderRow(
  binding: FieldBinding,
  { help, input, changed, fold }: RowOptions,
): TemplateResult {
  const { form, path, label, key, base, tools } = binding;
  const pathText = formatPath(path);
  const resetValue = () => {
    if (typeof getBoundValue(binding) === "object")
      form.editCache.saveVariant(path, getBoundValue(binding));
    form.setValue(path, base ?? null);
    document.getElementById(pathText)?.focus();
  };
  const validationError = findValidationError(binding);
  const canReset = base !== undefined && (changed || validationError);
  const keyNote = key
    ? html`<span class="json-key">JSON key: <code>${key}</code> </span>`
    : nothing;
  const helpContent = html`${help} <span class="help-details">${keyNote}${renderDefinitions(label, help)}</span>`;
  return html`<div class="control ${tools ? "item" : ""}" data-path=${pathText}>
    <span class="caption">
      <label for=${pathText} class=${tools ? "hidden" : ""}>${label}</label>
      ${canReset && !tools ? renderIconButton(`Reset ${label}`, Undo, resetValue) : nothing}
    </span>
    <span class="input">${input}${tools}${fold}</span>
    ${validationError ? renderControlError(validationError, label) : nothing}
    <p class="help" id="${pathText}:help">${help || key ? helpContent : nothing}</p>
  </div>`;
}
