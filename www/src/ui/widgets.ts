/** Small templates shared by the controls, the inspectors and the page. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ifDefined } from "lit/directives/if-defined.js";
import { live } from "lit/directives/live.js";
import { createElement, type IconNode } from "lucide";
import type { BotIdentity } from "#types";
import { applyStyles } from "./inline-styles.ts";

export type Markup = TemplateResult | typeof nothing;

export interface ButtonOptions {
  icon?: IconNode;
  /** Shows only the icon, and uses the label as the tooltip and accessible name. */
  isIconOnly?: boolean;
  variant?: "primary" | "outlined";
  tooltip?: string;
  id?: string;
  disabled?: boolean;
  pressed?: boolean;
  expanded?: boolean;
  /** A double click counts once. Set it if the action moves other controls under the pointer. */
  singleClick?: boolean;
}

export function renderButton(
  label: string,
  onClick: () => void,
  {
    icon: node,
    isIconOnly,
    variant,
    tooltip,
    id,
    disabled,
    pressed,
    expanded,
    singleClick,
  }: ButtonOptions = {},
): TemplateResult {
  const handleClick = () => {
    if (singleClick) suppressRepeatedPresses();
    onClick();
  };
  return html`<button
    type="button"
    id=${ifDefined(id)}
    class="${isIconOnly ? "icon-only" : ""} ${variant ?? ""}"
    title=${ifDefined(tooltip ?? (isIconOnly ? label : undefined))}
    aria-label=${ifDefined(isIconOnly ? label : undefined)}
    aria-pressed=${ifDefined(pressed)}
    aria-expanded=${ifDefined(expanded)}
    ?disabled=${disabled}
    @click=${handleClick}
  >${node ? renderIcon(node) : nothing}${isIconOnly ? nothing : html`<span>${label}</span>`}</button>`;
}

/** Cancels the rest of a multiple click or a held key, whichever element it reaches. */
export function suppressRepeatedPresses(): void {
  const controller = new AbortController();
  const filterEvent = (event: MouseEvent | KeyboardEvent) => {
    // The script's own click on a download link or a file input is not the user's next press.
    if (!event.isTrusted) return;
    if (!("repeat" in event ? event.repeat : event.detail > 1)) return controller.abort();
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click", "keydown"] as const) {
    addEventListener(type, filterEvent, { capture: true, signal: controller.signal });
  }
}

export function renderIconButton(
  label: string,
  node: IconNode,
  onClick: () => void,
  options: ButtonOptions = {},
): TemplateResult {
  return renderButton(label, onClick, { ...options, icon: node, isIconOnly: true });
}

export function renderIcon(node: IconNode): unknown {
  // A click is lost if the element that received `mousedown` is replaced before `mouseup`, as an
  // icon is when the press blurs an edited field. So the button receives the events itself.
  const attributes = { class: "icon", "aria-hidden": "true", "pointer-events": "none" };
  return guard([node], () => createElement(node, attributes));
}

/** Renders the `<option>` elements of a menu from `[value, label]` pairs. */
export function renderSelectOptions(
  entries: readonly (readonly [string, string])[],
  selectedValue: string,
): unknown {
  return entries.map(
    ([value, label]) =>
      html`<option value=${value} .selected=${live(value === selectedValue)}>${label}</option>`,
  );
}

/** Returns a `style` directive that sets `--accent` to the color of `bot`. */
export function createAccentStyle(bot: BotIdentity | undefined): ReturnType<typeof applyStyles> {
  return applyStyles({ "--accent": bot?.color, "--on-accent": bot?.ink });
}

/** Renders the letter of `bot` on its color. */
export function renderBadge(bot: BotIdentity | undefined): TemplateResult {
  return html`<span class="badge" style=${createAccentStyle(bot)} aria-hidden="true">${bot?.letter}</span>`;
}

/** Returns the input element whose listener is handling `event`. */
export function getEventInput(event: Event): HTMLInputElement {
  return event.currentTarget as HTMLInputElement;
}
