/**
 * The recursive control, which renders any parameter type of the schema to any depth.
 *
 * This module does not know the name of any part or parameter, so a new part in Rust needs no
 * TypeScript. The control is a template and not an element, so it renders into both the page and a
 * shadow root. Collapsed content is not rendered.
 */

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import {
  createInitialValue,
  getParamType,
  type ParamType,
  type PartType,
  type Schema,
  type SchemaField,
} from "../../runtime/schema/param-type.ts";
import {
  asObject,
  getValueAtPath,
  type Json,
  listPartKinds,
  withValueAtPath,
} from "../../shared/json-path.ts";
import type { Markup } from "../widgets.ts";
import { renderOptionalScript, renderScriptInput } from "./code.ts";
import {
  createFieldBinding,
  type FieldBinding,
  getBoundValue,
  isFoldOpen,
  renderFoldButton,
  renderRow,
  switchVariant,
} from "./form.ts";
import {
  formatSelectHelp,
  renderBooleanInput,
  renderCheckbox,
  renderEnumInput,
  renderNumberInput,
  renderSelect,
  renderTextInput,
} from "./inputs.ts";
import { renderList } from "./list.ts";

/** A part at this depth or deeper shows none of its values until it is expanded. */
export const FOLDED_DEPTH = 2;
const VALUE_LABEL = "Value";

/** Renders the control for the value of `binding`, whose type is described by `schema`. */
export function renderControl(binding: FieldBinding, schema: Schema): TemplateResult {
  const paramType = getParamType(schema);
  const primarySelect = findPrimarySelect(paramType);
  if (primarySelect) return renderPart(binding, paramType.help, primarySelect);
  switch (paramType.type) {
    case "number":
      return renderNumberInput(binding, paramType);
    case "flag":
      return renderBooleanInput(binding, paramType.help);
    case "text":
      return renderTextInput(binding, paramType.help);
    case "code":
      return renderScriptInput(binding, paramType.help);
    case "choice":
      return renderEnumInput(binding, paramType.help, paramType.options);
    case "list":
      return renderList(binding, paramType, (item) => renderControl(item, paramType.item));
    case "optional":
      return renderOptional(binding, paramType.help, paramType.inner);
    default:
      return renderRecord(binding, paramType.help, "fields" in paramType ? paramType.fields : []);
  }
}

export function renderFields(
  binding: FieldBinding,
  fieldList: readonly SchemaField[],
): TemplateResult[] {
  return fieldList.map((field) => {
    const childBinding = createFieldBinding(binding, field);
    // A row does not repeat the label of its parent row, as the row of a fixed power otherwise
    // would.
    const isRepeatedLabel =
      childBinding.label === binding.label && !findPrimarySelect(getParamType(field.schema));
    return renderControl(
      isRepeatedLabel ? { ...childBinding, label: VALUE_LABEL } : childBinding,
      field.schema,
    );
  });
}

/** The select that identifies a value: that of a part, or that of a record's first field. */
interface PrimarySelect {
  partType: PartType;
  /** The record's first field. `otherFields` holds the remaining fields. */
  field?: SchemaField;
  otherFields: SchemaField[];
  isOptional: boolean;
}

function findPrimarySelect(paramType: ParamType): PrimarySelect | undefined {
  if (paramType.type === "part") return { partType: paramType, otherFields: [], isOptional: false };
  if (paramType.type === "optional") {
    const primarySelect = findPrimarySelect(getParamType(paramType.inner));
    return primarySelect && { ...primarySelect, isOptional: true };
  }
  const [field, ...otherFields] = paramType.type === "record" ? paramType.fields : [];
  const firstFieldType = field && getParamType(field.schema);
  return firstFieldType?.type === "part"
    ? { partType: firstFieldType, field, otherFields, isOptional: false }
    : undefined;
}

function renderPart(
  binding: FieldBinding,
  help: string,
  primarySelect: PrimarySelect,
): TemplateResult {
  const { form, path, label, tools } = binding;
  const selectBinding = primarySelect.field
    ? createFieldBinding(binding, primarySelect.field)
    : binding;
  const getKind = (value: Json | undefined) => String(asObject(value ?? null).kind ?? "");
  const isSet = getBoundValue(binding) !== null;
  const selectedKind = getKind(getBoundValue(selectBinding));
  const baseKind = binding.base === null ? "" : getKind(selectBinding.base);
  const kinds = primarySelect.isOptional
    ? [{ name: "", help: "" }, ...primarySelect.partType.kinds]
    : primarySelect.partType.kinds;
  const selectKind = (kind: string) => {
    const { editCache } = form;
    const cachedRecord =
      primarySelect.field && !isSet ? editCache.getVariants(path)[""] : undefined;
    if (kind === "") {
      if (primarySelect.field)
        editCache.saveVariant(selectBinding.path, getBoundValue(selectBinding));
      switchVariant(binding, "", null);
    } else if (primarySelect.field && cachedRecord) {
      const variant = editCache.getVariants(selectBinding.path)[kind] ?? { kind };
      form.setValue(path, withValueAtPath(cachedRecord, [primarySelect.field.key], variant));
    } else {
      switchVariant(selectBinding, kind, { kind });
    }
  };

  const depth = binding.depth + 1;
  // The base values of another kind do not apply to this kind, whose fields reset to their
  // defaults.
  const childBinding = {
    ...selectBinding,
    depth,
    base: selectedKind === baseKind ? selectBinding.base : undefined,
  };
  const kindFields =
    primarySelect.partType.kinds.find(({ name }) => name === selectedKind)?.fields ?? [];
  const members: BoundField[] = [
    ...kindFields.map((field) => ({ field, binding: childBinding })),
    ...(isSet ? primarySelect.otherFields : []).map((field) => ({
      field,
      binding: { ...binding, depth },
    })),
  ];
  const { fold, body } = renderFoldableMembers(binding, members);
  const headerBinding = {
    ...(isSet && binding.base !== null ? selectBinding : binding),
    label,
    key: binding.key,
    tools,
  };
  const input = renderSelect(headerBinding, kinds, selectedKind, selectKind);
  const changed = selectedKind !== baseKind;
  const partSummaries = primarySelect.otherFields.flatMap(({ key }) => {
    const [kind] = listPartKinds(getValueAtPath(form.setup, [...path, key]));
    return kind ? [`${key}: ${kind}`] : [];
  });
  return html`<div class="part" role="group" aria-label=${label}>
    ${renderRow(headerBinding, { help: formatSelectHelp(help || primarySelect.partType.help, kinds, selectedKind), input, changed, fold })}
    ${
      tools && !isFoldOpen(binding) && partSummaries.length > 0
        ? html`<p class="value-summary">${partSummaries.join(" · ")}</p>`
        : nothing
    }
    ${keyed(selectedKind, body)}
  </div>`;
}

function renderRecord(
  binding: FieldBinding,
  help: string,
  fieldList: readonly SchemaField[],
): TemplateResult {
  // Without a primary field, a record would render as a heading with only a fold button.
  const hasNoPrimaryField = !fieldList.some((field) => field.primary);
  const childBinding = { ...binding, depth: binding.depth + 1 };
  const members = fieldList.map((field) => ({
    binding: childBinding,
    field: { ...field, primary: field.primary || hasNoPrimaryField },
  }));
  const { fold, body } = renderFoldableMembers(binding, members);
  const input = binding.tools ? html`<span class="name">${binding.label}</span>` : html``;
  return html`<div class="part" role="group" aria-label=${binding.label}>
    ${renderRow(binding, { help, input, changed: false, fold })} ${body}
  </div>`;
}

/** Renders a checkbox and, while it is checked, the controls of the optional value. */
function renderOptional(binding: FieldBinding, help: string, schema: Schema): TemplateResult {
  const isSet = getBoundValue(binding) !== null;
  const setEnabled = (isEnabled: boolean) =>
    switchVariant(binding, "", isEnabled ? createInitialValue(schema) : null);
  const paramType = getParamType(schema);
  if (paramType.type === "code") return renderOptionalScript(binding, help);
  const childBinding = {
    ...binding,
    label: VALUE_LABEL,
    base: binding.base ?? undefined,
    tools: undefined,
  };
  // A separate path keeps the checkbox's ID and errors distinct from those of a scalar value.
  const headerBinding =
    paramType.type === "record" ? binding : { ...binding, path: [...binding.path, "?"] };
  const renderBody = () =>
    paramType.type === "record"
      ? renderFields(childBinding, paramType.fields)
      : renderControl(childBinding, schema);
  // The help text is shown beside the checkbox to state its purpose.
  const input = html`${renderCheckbox(headerBinding, isSet, setEnabled)}<span class="value-summary" aria-hidden="true">${help}</span>`;
  return html`<div class="part" role="group" aria-label=${binding.label}>
    ${renderRow({ ...headerBinding, base: undefined }, { help, input, changed: false })}
    ${isSet ? html`<div class="members">${renderBody()}</div>` : nothing}
  </div>`;
}

/** A field and the binding of its parent. */
interface BoundField {
  binding: FieldBinding;
  field: SchemaField;
}

/** Renders the visible members, primary fields first, and the button that expands the others. */
function renderFoldableMembers(
  binding: FieldBinding,
  members: readonly BoundField[],
): { fold: Markup; body: Markup } {
  const isDeep = binding.depth >= FOLDED_DEPTH || binding.tools !== undefined;
  const primaryMembers = members.filter(({ field }) => field.primary);
  const secondaryMembers = members.filter(({ field }) => !field.primary);
  const isExpanded = isFoldOpen(binding);
  const visibleMembers = isExpanded
    ? [...primaryMembers, ...secondaryMembers]
    : isDeep
      ? []
      : primaryMembers;
  const controls = visibleMembers.map((member) => renderFields(member.binding, [member.field]));
  return {
    fold:
      (isDeep ? members : secondaryMembers).length > 0
        ? renderFoldButton(binding, isExpanded)
        : nothing,
    body: visibleMembers.length > 0 ? html`<div class="members">${controls}</div>` : nothing,
  };
}
