/**
 * Controls for scalar values. They do not validate input: Rust validates it and returns the error.
 */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { styleMap } from "lit/directives/style-map.js";
import type { NumberType, SelectOption } from "../../runtime/schema/param-type.ts";
import { ANGLE_CONVENTIONS, convertHeading } from "../../shared/angles.ts";
import { appendUnit } from "../../shared/format.ts";
import { formatPath } from "../../shared/json-path.ts";
import { getEventInput, renderSelectOptions } from "../widgets.ts";
import {
  type FieldBinding,
  findValidationError,
  getBoundValue,
  getEnteredValue,
  renderRow,
} from "./form.ts";
import { createScale } from "./scale.ts";
import { bindSlider, isOnStep } from "./slider.ts";

/** By `EditCache` key: the last value that a slider showed between two steps. It remains a stop. */
const offStepValues = new Map<string, number>();

export function renderNumberInput(binding: FieldBinding, numberType: NumberType): TemplateResult {
  const { form, path } = binding;
  const pathText = formatPath(path);
  const convertValue = (number: number) =>
    numberType.heading ? convertHeading(number, form.angles) : number;
  const enteredValue = getEnteredValue(binding);
  const value = convertValue(Number(getBoundValue(binding)));
  const handleChange = (event: Event) => {
    const { valueAsNumber, value: text } = getEventInput(event);
    form.setValue(path, Number.isNaN(valueAsNumber) ? text : convertValue(valueAsNumber));
  };
  const scale = createScale(numberType, binding.base);
  const renderSlider = () => {
    if (!scale) return nothing;
    const position = scale.toPosition(value);
    const key = form.editCache.getKey(path);
    const baseValue = typeof binding.base === "number" ? convertValue(binding.base) : undefined;
    if (value !== baseValue && !isOnStep(scale, value)) offStepValues.set(key, value);
    const { step, handleInput, handleKeyDown } = bindSlider(
      scale,
      value,
      [baseValue, offStepValues.get(key)].filter((stop) => stop !== undefined),
      (stop) => form.setValue(path, convertValue(stop), true),
    );
    const endGesture = () => form.endGesture();
    return html`<input
      type="range"
      style=${styleMap({ "--fill-fraction": (position - scale.min) / (scale.max - scale.min) })}
      aria-label=${binding.label}
      aria-valuetext=${appendUnit(String(value), numberType.unit)}
      aria-describedby="${pathText}:help"
      min=${scale.min}
      max=${scale.max}
      step=${step}
      .value=${live(String(position))}
      @input=${handleInput}
      @keydown=${handleKeyDown}
      @keyup=${endGesture}
      @pointerup=${endGesture}
      @pointercancel=${endGesture}
      @blur=${endGesture}
    />`;
  };
  const text = String(typeof enteredValue === "number" ? convertValue(enteredValue) : enteredValue);
  const input = html`${renderSlider()}<span class="number">
      <input
        type="number"
        id=${pathText}
        style=${styleMap({ "--digits": text.length })}
        step=${numberType.integer ? 1 : "any"}
        aria-invalid=${findValidationError(binding) !== undefined}
        aria-describedby="${pathText}:help"
        .value=${live(text)}
        @change=${handleChange}
      />${numberType.unit ? html`<span class="unit">${numberType.unit}</span>` : nothing}
    </span>`;
  const rangeHelp = `From ${numberType.minimum} to ${appendUnit(String(numberType.maximum), numberType.unit)}.`;
  const valueHelp = numberType.heading ? `Here ${ANGLE_CONVENTIONS[form.angles].help}` : rangeHelp;
  return renderRow(binding, {
    help: `${numberType.help} ${valueHelp}`,
    input,
    changed: isValueChanged(binding),
  });
}

export function renderCheckbox(
  binding: FieldBinding,
  isChecked: boolean,
  setChecked: (isChecked: boolean) => void,
): TemplateResult {
  return html`<input
    type="checkbox"
    id=${formatPath(binding.path)}
    aria-describedby="${formatPath(binding.path)}:help"
    .checked=${live(isChecked)}
    @change=${(event: Event) => setChecked(getEventInput(event).checked)}
  />`;
}

export function renderBooleanInput(binding: FieldBinding, help: string): TemplateResult {
  const input = renderCheckbox(binding, getBoundValue(binding) === true, (isChecked) =>
    binding.form.setValue(binding.path, isChecked),
  );
  return renderRow(binding, { help, input, changed: isValueChanged(binding) });
}

export function renderTextInput(binding: FieldBinding, help: string): TemplateResult {
  const input = html`<input
    type="text"
    id=${formatPath(binding.path)}
    spellcheck="false"
    aria-invalid=${findValidationError(binding) !== undefined}
    aria-describedby="${formatPath(binding.path)}:help"
    .value=${live(String(getEnteredValue(binding) ?? ""))}
    @change=${(event: Event) => binding.form.setValue(binding.path, getEventInput(event).value)}
  />`;
  return renderRow(binding, { help, input, changed: isValueChanged(binding) });
}

export function renderSelect(
  binding: FieldBinding,
  selectOptions: readonly SelectOption[],
  selectedName: string,
  selectOption: (name: string) => void,
): TemplateResult {
  const entries = selectOptions.map(({ name }) => [name, name || "(not set)"] as const);
  return html`<select
    id=${formatPath(binding.path)}
    class=${selectedName ? "" : "unset"}
    aria-describedby="${formatPath(binding.path)}:help"
    @change=${(event: Event) => selectOption(getEventInput(event).value)}
  >${renderSelectOptions(entries, selectedName)}</select>`;
}

export function renderEnumInput(
  binding: FieldBinding,
  help: string,
  selectOptions: readonly SelectOption[],
): TemplateResult {
  const selectedName = String(getBoundValue(binding));
  const input = renderSelect(binding, selectOptions, selectedName, (name) =>
    binding.form.setValue(binding.path, name),
  );
  return renderRow(binding, {
    help: formatSelectHelp(help, selectOptions, selectedName),
    input,
    changed: isValueChanged(binding),
  });
}

/** Returns `help` followed by the help text of the selected option. */
export function formatSelectHelp(
  help: string,
  selectOptions: readonly SelectOption[],
  selectedName: string,
): string {
  const optionHelp = selectOptions.find(({ name }) => name === selectedName)?.help;
  return optionHelp ? `${help}\n${selectedName}: ${optionHelp}`.trim() : help;
}

export function isValueChanged(binding: FieldBinding): boolean {
  return JSON.stringify(getBoundValue(binding)) !== JSON.stringify(binding.base);
}
