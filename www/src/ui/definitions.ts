/**
 * Shows the definitions of `docs/glossary.md`, their only source, in tooltips. A figure never
 * bundles this module, so there `<wb-term>` is an undefined element that only shows its content.
 */

import { html, render, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import markdown from "../../../docs/glossary.md?raw";
import { Glossary, type GlossaryEntry } from "../shared/glossary.ts";

const glossary = new Glossary(markdown);
/** Every control renders again at each position of a dragged slider. */
const entryCache = new Map<string, GlossaryEntry[]>();

/** Renders the definitions of the glossary terms in `label` and `help`. */
export function renderDefinitions(label: string, help = ""): TemplateResult[] {
  const key = `${label}\n${help}`;
  const entries = entryCache.get(key) ?? glossary.findEntries(label, help);
  entryCache.set(key, entries);
  return entries.map(
    ({ term, definition }) =>
      html`<span class="definition"><dfn>${term}</dfn>: ${definition} </span>`,
  );
}

/**
 * A heading whose `text` attribute repeats its content. If that has a glossary term, the element
 * is focusable, and shows the definition while it is hovered or focused.
 */
@customElement("wb-term")
export class TermElement extends HTMLElement {
  static readonly observedAttributes = ["text"];

  /** A popover, so that a scrolling ancestor does not clip it. */
  #tooltip: HTMLElement | undefined;

  constructor() {
    super();
    this.addEventListener("pointerenter", () => this.#showTooltip());
    this.addEventListener("focus", () => this.#showTooltip());
    this.addEventListener("pointerleave", () => this.matches(":focus") || this.#hideTooltip());
    this.addEventListener("blur", () => this.#hideTooltip());
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.#tooltip) return;
      event.stopPropagation();
      this.#hideTooltip();
    });
  }

  attributeChangedCallback(): void {
    this.#hideTooltip();
    const entries = glossary.findEntries(this.#text);
    this.ariaDescription =
      entries.map(({ term, definition }) => `${term}: ${definition}`).join(" ") || null;
    if (entries.length > 0) this.tabIndex = 0;
    else this.removeAttribute("tabindex");
  }

  disconnectedCallback(): void {
    this.#hideTooltip();
  }

  get #text(): string {
    return this.getAttribute("text") ?? "";
  }

  #showTooltip(): void {
    if (this.#tooltip || !this.ariaDescription) return;
    const properties = { className: "term-tooltip", role: "tooltip", popover: "manual" };
    const tooltip = Object.assign(document.createElement("div"), properties);
    render(renderDefinitions(this.#text), tooltip);
    document.body.append(tooltip);
    tooltip.showPopover({ source: this });
    this.#tooltip = tooltip;
  }

  #hideTooltip(): void {
    this.#tooltip?.remove();
    this.#tooltip = undefined;
  }
}
