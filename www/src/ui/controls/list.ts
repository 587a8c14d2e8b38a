/** The control for a list, whose items can be added, removed and reordered. */

import { html, nothing, type TemplateResult } from "lit";
import { ArrowDown, ArrowUp, Plus, X } from "lucide";
import { createInitialValue, type ListType } from "../../runtime/schema/param-type.ts";
import { asList, formatPath, type Json, listPartKinds } from "../../shared/json-path.ts";
import { renderButton, renderIconButton } from "../widgets.ts";
import {
  type FieldBinding,
  getBoundValue,
  isFoldOpen,
  renderFoldButton,
  renderRow,
} from "./form.ts";
import { isValueChanged } from "./inputs.ts";

export function renderList(
  binding: FieldBinding,
  listType: ListType,
  renderItemControl: (item: FieldBinding) => TemplateResult,
): TemplateResult {
  const { form, path, label } = binding;
  const pathText = formatPath(path);
  const items = asList(getBoundValue(binding));
  const baseItems = asList(binding.base ?? null);
  const isExpanded = items.length === 0 || isFoldOpen(binding, binding.depth === 0);

  /**
   * Sets the list and focuses the first enabled button of `focusIds`, because the pressed button
   * may move or be removed.
   */
  const setItems = (newItems: Json[], ...focusIds: string[]) => {
    form.setValue(path, newItems);
    requestAnimationFrame(() => {
      const candidates = focusIds.map((id) => document.getElementById(`${pathText}:${id}`));
      candidates.find((candidate) => candidate?.matches(":enabled"))?.focus();
    });
  };
  const moveItem = (fromIndex: number, offset: number) => {
    const toIndex = fromIndex + offset;
    const wasOpen = [fromIndex, toIndex].map(
      (index) => form.folds[formatPath([...path, index])] ?? false,
    );
    form.setFold(formatPath([...path, fromIndex]), wasOpen[1] ?? false);
    form.setFold(formatPath([...path, toIndex]), wasOpen[0] ?? false);
    const swappedItems = items
      .with(fromIndex, items[toIndex] ?? null)
      .with(toIndex, items[fromIndex] ?? null);
    setItems(swappedItems, `${toIndex}:${offset}`, `${toIndex}:${-offset}`);
  };
  const removeItem = (index: number) => {
    form.editCache.removeItem(path, index);
    setItems(items.toSpliced(index, 1), "add");
  };
  const addItem = () => {
    form.setFold(pathText, true);
    form.setFold(formatPath([...path, items.length]), true);
    setItems([...items, createInitialValue(listType.item)], "add");
  };

  const renderItem = (_: Json, index: number) => {
    const name = `${label} ${index + 1}`;
    const tools = html`
      ${renderIconButton(`Move ${name} up`, ArrowUp, () => moveItem(index, -1), {
        id: `${pathText}:${index}:-1`,
        disabled: index === 0,
        singleClick: true,
      })}
      ${renderIconButton(`Move ${name} down`, ArrowDown, () => moveItem(index, 1), {
        id: `${pathText}:${index}:1`,
        disabled: index === items.length - 1,
        singleClick: true,
      })}
      ${renderIconButton(`Remove ${name}`, X, () => removeItem(index), {
        disabled: items.length <= listType.minItems,
        singleClick: true,
      })}
    `;
    const base = baseItems.length === items.length ? baseItems[index] : undefined;
    const itemBinding = {
      form,
      path: [...path, index],
      label: name,
      base,
      depth: binding.depth,
      tools,
    };
    return html`<li>${renderItemControl(itemBinding)}</li>`;
  };

  const summary = items.map((value) => listPartKinds(value)[0] ?? JSON.stringify(value)).join(", ");
  const addButton = renderButton("Add", addItem, {
    icon: Plus,
    id: `${pathText}:add`,
    tooltip: `Add to ${label}`,
    disabled: items.length >= listType.maxItems,
    singleClick: true,
  });
  const input = isExpanded
    ? addButton
    : html`<span class="value-summary" title=${summary}>${summary}</span>`;
  const fold = items.length > 0 ? renderFoldButton(binding, isExpanded) : nothing;
  return html`<div class="part list" role="group" aria-label=${label}>
    ${renderRow(binding, { help: listType.help, input, changed: isValueChanged(binding), fold })}
    ${isExpanded && items.length > 0 ? html`<ol class="members">${items.map(renderItem)}</ol>` : nothing}
  </div>`;
}
