/** The control for a script: a preview that opens the editor, and a slider for each parameter. */

import { html, nothing, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import { Code, Trash } from "lucide";
import { parseScriptParameters, rewriteScriptParameter } from "#bindings";
import { getScriptKind } from "../../runtime/schema/script-path.ts";
import { catchSetupError, SetupError, wrapWasmErrors } from "../../runtime/setup.ts";
import { loadWasm } from "../../runtime/wasm.ts";
import { formatPath, withValueAtPath } from "../../shared/json-path.ts";
import { type Markup, renderButton, renderIconButton } from "../widgets.ts";
import {
  type FieldBinding,
  type FormModel,
  getBoundValue,
  renderRow,
  switchVariant,
} from "./form.ts";
import { renderNumberInput } from "./inputs.ts";
import { TEMPLATES } from "./script-templates.ts";

const PREVIEW_LINE_COUNT = 4;
const PREVIEW_COLUMN_COUNT = 80;

/**
 * Returns the ID of a script's edit button. With `pathText` as its ID, the button would take its
 * accessible name from the row's label.
 */
export function getEditButtonId(pathText: string): string {
  return `${pathText}:edit`;
}

export function renderScriptInput(
  binding: FieldBinding,
  help: string,
  extraActions: Markup = nothing,
): TemplateResult {
  const { form, path } = binding;
  const pathText = formatPath(path);
  const source = String(getBoundValue(binding));
  const openEditor = () => form.openScript(path);
  const editButton = renderButton("Edit script", openEditor, {
    icon: Code,
    variant: "outlined",
    id: getEditButtonId(pathText),
  });
  const preview = source
    .split("\n", PREVIEW_LINE_COUNT)
    .map((line) => html`<span>${line.slice(0, PREVIEW_COLUMN_COUNT) || " "}</span>`);
  // The lab has its own wasm module, and loads the arena's only to parse script parameters.
  const sliders = loadWasm().then(
    () => renderScriptParameters(binding, source),
    (error: Error) => html`<p class="notice">${error.message}</p>`,
  );
  return html`${renderRow({ ...binding, base: undefined }, { help, input: html`${editButton}${extraActions}`, changed: false })}
    <code class="preview" aria-hidden="true" @click=${openEditor}>${preview}</code>
    ${until(sliders)}`;
}

/** Renders an optional script. While the script is absent, a button creates it from a template. */
export function renderOptionalScript(binding: FieldBinding, help: string): TemplateResult {
  const { form, path, label } = binding;
  const pathText = formatPath(path);
  const createScript = () => {
    switchVariant(binding, "", TEMPLATES[getScriptKind(path)][0] ?? "");
    form.openScript(path);
  };
  const renderBody = () => {
    if (getBoundValue(binding) !== null)
      return renderScriptInput(
        binding,
        help,
        renderIconButton("Remove the script", Trash, () => switchVariant(binding, "", null), {
          singleClick: true,
        }),
      );
    const buttonOptions = {
      icon: Code,
      variant: "outlined",
      id: getEditButtonId(pathText),
      singleClick: true,
    } as const;
    const input = renderButton("Write a whole bot", createScript, buttonOptions);
    return renderRow({ ...binding, base: undefined }, { help, input, changed: false });
  };
  return html`<div class="part" role="group" aria-label=${label}>${renderBody()}</div>`;
}

/**
 * Renders a slider for each parameter. The values are stored in the script's source, so the sliders
 * get a form model that rewrites the source.
 */
function renderScriptParameters(binding: FieldBinding, source: string): TemplateResult[] {
  const { form, path } = binding;
  const scriptParameters = parseScriptParameters(source);
  const values = Object.fromEntries(scriptParameters.map(({ name, value }) => [name, value]));
  const parameterForm: FormModel = {
    setup: withValueAtPath(form.setup, path, values),
    validationErrors: form.validationErrors,
    editCache: form.editCache,
    angles: form.angles,
    folds: form.folds,
    setValue(parameterPath, value, isDragging) {
      const numericValue = typeof value === "number" ? value : Number.NaN;
      const rewriteSource = () =>
        rewriteScriptParameter(
          String(getBoundValue(binding)),
          String(parameterPath.at(-1)),
          numericValue,
        );
      const result = catchSetupError(() => wrapWasmErrors(rewriteSource));
      if (result instanceof SetupError) {
        const error = new SetupError(
          result.message,
          formatPath(parameterPath),
          result.cause,
          result.fix,
        );
        form.addValidationError({ path: parameterPath, value, error });
      } else {
        form.setValue(path, result, isDragging);
      }
    },
    addValidationError: (validationError) => form.addValidationError(validationError),
    endGesture: () => form.endGesture(),
    setFold: (pathText, isOpen) => form.setFold(pathText, isOpen),
    openScript: (scriptPath) => form.openScript(scriptPath),
  };
  return scriptParameters.map(({ name, help, min, max, unit, whole }) =>
    renderNumberInput(
      {
        form: parameterForm,
        path: [...path, name],
        label: name,
        base: undefined,
        depth: binding.depth,
      },
      { type: "number", help, integer: whole, minimum: min, maximum: max, unit, heading: false },
    ),
  );
}
