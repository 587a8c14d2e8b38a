/** The form section that selects the bot parameters to vary, and their ranges. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { X } from "lucide";
import type { NumericParameter } from "#types";
import { getParamType } from "../../../runtime/schema/param-type.ts";
import { appendUnit } from "../../../shared/format.ts";
import { asObject, formatPath, type Json } from "../../../shared/json-path.ts";
import {
  findValidationError,
  renderControlError,
  type ValidationError,
} from "../../../ui/controls/form.ts";
import { getEventInput, renderIconButton } from "../../../ui/widgets.ts";
import { describeBot } from "../bindings.ts";
import { listSettingFields } from "../job-types.ts";
import type { JobDraft } from "../state/draft.ts";

const LIMIT_LABELS = { min: "from", max: "to" };

const parameterCache = new WeakMap<object, NumericParameter[]>();

export function renderParameterList(draft: JobDraft): TemplateResult {
  const bot = asObject(draft.getList("bots")[0] ?? null);
  const botParameters = parameterCache.get(bot) ?? describeBot(bot).parameters;
  parameterCache.set(bot, botParameters);
  const selectedRanges = draft.getList("parameters");
  const paramType = getParamType(
    listSettingFields(draft.kind).find(({ key }) => key === "parameters")?.schema ?? {},
  );
  const isFull = paramType.type === "list" && selectedRanges.length >= paramType.maxItems;
  const unselectedParameters = botParameters.filter(
    ({ path }) => !selectedRanges.some((range) => asObject(range).path === path),
  );
  const addParameter = (event: Event) => {
    const menu = getEventInput(event);
    draft.setValue(["parameters"], [...selectedRanges, { path: menu.value }]);
    menu.value = "";
  };

  const renderRange = (range: Json, index: number) => {
    const path = String(asObject(range).path);
    const parameter = botParameters.find((candidate) => candidate.path === path);
    const renderLimitInput = (key: keyof typeof LIMIT_LABELS) => {
      const label = LIMIT_LABELS[key];
      const limitPath = ["parameters", index, key];
      const handleChange = (event: Event) => {
        const { valueAsNumber, validity } = getEventInput(event);
        // An empty input restores the default. Text that is not a number is an error.
        const fallback = validity.badInput ? "" : null;
        draft.setValue(limitPath, Number.isNaN(valueAsNumber) ? fallback : valueAsNumber);
      };
      const validationError = findValidationError({ form: draft, path: limitPath });
      const value = String(
        validationError?.value ?? asObject(range)[key] ?? parameter?.[key] ?? "",
      );
      return html`<label>${label}
        <input type="number" step="any" id=${formatPath(limitPath)} aria-invalid=${validationError !== undefined}
          aria-label="${path} ${label}" .value=${live(value)} @change=${handleChange} />
      </label>`;
    };
    const removeParameter = () =>
      draft.setValue(["parameters"], selectedRanges.toSpliced(index, 1));
    return html`<li>
      <code>${path}</code>${renderIconButton(`Remove ${path}`, X, removeParameter, { singleClick: true })}
      <p>
        <span>${parameter ? `Now ${appendUnit(String(parameter.value), parameter.unit)}` : "Not in this bot"}</span>
        ${renderLimitInput("min")} ${renderLimitInput("max")}
      </p>
    </li>`;
  };
  const renderError = (validationError: ValidationError) => {
    const [listKey, index, key] = validationError.path;
    if (listKey !== "parameters") return nothing;
    const { path } = asObject(selectedRanges[Number(index)] ?? null);
    const label = key === "min" || key === "max" ? `${path} ${LIMIT_LABELS[key]}` : "Parameters";
    return renderControlError(validationError, label);
  };
  const menu = html`<div class="add-menu">
    <select aria-label="Add a parameter" @change=${addParameter}>
      <option value="" selected hidden>Add…</option>
      ${unselectedParameters.map(({ path, value }) => html`<option value=${path}>${path} = ${value}</option>`)}
    </select>
  </div>`;
  return html`<div role="group" aria-label="Parameters">
    <h3>Parameters to vary</h3>
    <ul class="ranges">${selectedRanges.map(renderRange)}</ul>
    ${draft.validationErrors.map(renderError)}
    ${isFull ? nothing : menu}
  </div>`;
}
