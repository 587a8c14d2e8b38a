/**
 * Renders a figure in its shadow root, over its fallback, and keeps the DOM in sync with the
 * battle.
 */

import { html, nothing, render, type TemplateResult } from "lit";
import { Pause, Play, RotateCcw, StepForward } from "lucide";
import { INSPECTOR_TAB_LABELS, renderPanel } from "../features/inspectors/panel.ts";
import { createBattle } from "../runtime/battle.ts";
import { attachCanvas } from "../runtime/canvas-renderer.ts";
import { catchSetupError, SetupError } from "../runtime/setup.ts";
import { applyStyles } from "../ui/inline-styles.ts";
import { createAccentStyle, renderBadge, renderButton, renderIconButton } from "../ui/widgets.ts";
import { DragHandles, renderControls, type ValueSetter } from "./controls.ts";
import css from "./figure.css?inline";
import { observeHost } from "./host-observer.ts";
import type { FigureModel } from "./model.ts";
import { type FigureOptions, validateNames } from "./options.ts";
import { getArenaUrl } from "./settings.ts";
import { computeFigureSize } from "./size.ts";

/**
 * The minimum interval between renders during playback. Numbers that change faster are unreadable.
 */
const REFRESH_INTERVAL_MS = 125;

const styleSheet = new CSSStyleSheet();
styleSheet.replaceSync(css);

/** Creates the view of `model`. `authorOptions` excludes the options that came from a link. */
export function renderFigure(
  model: FigureModel,
  authorOptions: FigureOptions,
  shadowRoot: ShadowRoot,
  signal: AbortSignal,
): void {
  validateNames(
    "options.inspectors",
    authorOptions.inspectors?.flat().filter(Boolean) ?? [],
    Object.keys(INSPECTOR_TAB_LABELS),
  );
  const frame = Object.assign(document.createElement("div"), { className: "frame" });
  shadowRoot.adoptedStyleSheets = [styleSheet];
  shadowRoot.replaceChildren(frame);
  new FigureView(model, frame, shadowRoot.host, signal).startRendering();
}

class FigureView {
  readonly #canvas = document.createElement("canvas");
  readonly #colorSample = Object.assign(document.createElement("div"), {
    className: "color-sample",
  });
  readonly #inspectors: [bot: number, topic: string][];
  readonly #dragHandles: DragHandles;
  #theme: "light" | "dark" = "light";
  #isWide = true;
  /** The error of the latest rejected change, or the result of copying the link. */
  #statusMessage = "";
  #nextRenderMs = 0;
  /** The number of controls that hold a script. */
  readonly #scriptCount: number;
  #updateEditors: ((theme: string) => void) | undefined;

  constructor(
    private readonly model: FigureModel,
    private readonly frame: HTMLElement,
    private readonly host: Element,
    private readonly signal: AbortSignal,
  ) {
    const listTopics = (botIndex: number) => [model.options.inspectors?.[botIndex] ?? []].flat();
    this.#inspectors = model.player.battle
      .bots()
      .flatMap((_, botIndex) =>
        listTopics(botIndex).flatMap((topic): [number, string][] =>
          Object.hasOwn(INSPECTOR_TAB_LABELS, topic) ? [[botIndex, topic]] : [],
        ),
      );
    this.#dragHandles = new DragHandles(model, this.#setValue);
    this.#canvas.role = "img";
    this.#scriptCount = model.controls.filter(({ parameter }) => parameter.kind === "code").length;
  }

  startRendering(): void {
    const { model, signal } = this;
    const { theme = "auto", draggable } = model.options;
    const drawFrame = attachCanvas(
      model.player,
      this.#canvas,
      () => ({ ...model.view, theme: this.#theme }),
      signal,
    );
    this.#renderView();
    observeHost(
      this.frame,
      this.#colorSample,
      {
        onWidthChange: (width) => this.#updateHeight(width),
        onVisibilityChange: (isVisible) => model.setVisible(isVisible),
        onThemeChange: (hostTheme) => {
          this.#theme = theme === "auto" ? hostTheme : theme;
          drawFrame();
          this.#renderView();
        },
      },
      signal,
    );
    const handleModelChange = () => {
      if (draggable || !model.player.isPlaying || performance.now() >= this.#nextRenderMs)
        this.#renderView();
    };
    model.addEventListener("change", handleModelChange, { signal });
    if (this.#scriptCount > 0) void this.#addEditors();
  }

  async #addEditors(): Promise<void> {
    try {
      const { addEditors } = await import("./exercises/exercises.ts");
      this.#updateEditors = await addEditors(this.model, this.frame, createBattle, this.signal);
    } catch {
      this.#statusMessage = "The editor could not be loaded.";
    }
    if (!this.signal.aborted) this.#renderView();
  }

  /**
   * Sets the frame's minimum height. If the fallback has an image, the figure fits the space that
   * the image has reserved.
   */
  #updateHeight(width: number): void {
    const { field } = this.model.player.battle;
    const sliderCount = (this.model.options.sliders?.length ?? 0) - this.#scriptCount;
    const size = computeFigureSize(width, {
      field,
      sliders: sliderCount,
      inspectors: this.#inspectors.length,
    });
    this.frame.style.minHeight = `${this.host.querySelector("img, svg") ? size.minHeight : size.naturalHeight}px`;
    this.#isWide = size.isWide;
    this.#renderView();
  }

  readonly #setValue: ValueSetter = (path, value) => {
    const result = catchSetupError(() =>
      this.model.setValue(path, this.model.getVariant(path, value) ?? value),
    );
    this.#statusMessage = result instanceof SetupError ? `Not changed: ${result.cause}` : "";
    this.#renderView();
  };

  #renderView(): void {
    const { model } = this;
    const { battle } = model.player;
    this.#nextRenderMs = performance.now() + REFRESH_INTERVAL_MS;
    this.#canvas.ariaLabel = `A Robocode battle: ${battle
      .bots()
      .map(({ name }) => name)
      .join(" against ")}`;
    this.#updateEditors?.(this.#theme);
    const message =
      this.#statusMessage ||
      this.#formatScriptError() ||
      (model.hasFingerprintMismatch
        ? "A part has changed since this link was created, so the battle now runs differently."
        : "");
    const inspectors = this.#inspectors.map(([botIndex, topic]) =>
      this.#renderInspector(botIndex, topic),
    );
    render(
      html`${this.#colorSample}<slot></slot>
        <figure class="figure ${this.#isWide ? "wide" : ""}" data-theme=${this.#theme}>
          <div class="scene">
            <div class="field">
              <div class="field-container" style=${applyStyles({ "--aspect-ratio": battle.field.width / battle.field.height })}>
                ${this.#canvas}${model.options.draggable ? this.#dragHandles.renderHandles() : nothing}
              </div>
              ${message ? html`<p class="note" role="status">${message}</p>` : nothing}
            </div>
            ${inspectors.length > 0 ? html`<div class="inspectors">${inspectors}</div>` : nothing}
          </div>
          <div class="sliders">${renderControls(model, this.#setValue)}</div>
          ${this.#renderToolbar()}
        </figure>`,
      this.frame,
    );
  }

  #formatScriptError(): string | undefined {
    const { battle } = this.model.player;
    const [firstMessage] = battle.faults().flatMap((scriptErrors, botIndex) =>
      scriptErrors.map(({ part, line, message }) => {
        const locationText = line ? ` at line ${line}` : "";
        return `${battle.bots()[botIndex]?.name}: the ${part} script is disabled${locationText}. ${message}`;
      }),
    );
    return firstMessage;
  }

  #renderInspector(botIndex: number, topic: string): TemplateResult {
    const { battle } = this.model.player;
    const botInfo = battle.bots()[botIndex];
    const panels = this.model.isSeeking ? [] : battle.inspectTopic(botIndex, topic).panels;
    return html`<section style=${createAccentStyle(botInfo)}>
      ${renderBadge(botInfo)}
      <div class="panels" role="group" tabindex="0" aria-label="${INSPECTOR_TAB_LABELS[topic]} inspector of ${botInfo?.name}">
        ${panels.length > 0 ? panels.map((data) => renderPanel(data)) : html`<p>${INSPECTOR_TAB_LABELS[topic]}: nothing at this moment.</p>`}
      </div>
    </section>`;
  }

  #renderToolbar(): TemplateResult {
    const { model } = this;
    const [label, icon, changePlayback] = model.isPlaying
      ? (["Pause", Pause, () => model.pausePlayback()] as const)
      : (["Play", Play, () => model.startPlayback()] as const);
    const togglePlayback = () => {
      changePlayback();
      this.#renderView();
    };
    return html`<figcaption class="bar">
      ${renderIconButton(label, icon, togglePlayback)}
      ${renderIconButton("One turn forwards", StepForward, () => model.stepTurn())}
      ${renderIconButton("Back to the start", RotateCcw, () => void model.seekToTime(model.options.at))}
      <span>${this.#formatStatus()}</span>
      ${this.#renderArenaLink()}
    </figcaption>`;
  }

  #formatStatus(): string {
    const { battle } = this.model.player;
    const { round, turn } = battle.moment();
    if (this.model.isSeeking) return `Training: round ${round}`;
    if (!battle.isOver()) return `Round ${round}${this.#isWide ? ", turn" : " ·"} ${turn}`;
    return battle
      .results()
      .results.map((bot) => `${bot.name} ${bot.percent.toFixed(0)}%`)
      .join(" · ");
  }

  #renderArenaLink(): TemplateResult {
    const arenaUrl = this.model.options.arena ?? getArenaUrl();
    if (arenaUrl === null) return renderButton("Copy for the arena", () => void this.#copyLink());
    // Encoding the link on every frame would be wasteful, so it is encoded on hover, focus or
    // press.
    const updateLink = (event: Event) => {
      (event.currentTarget as HTMLAnchorElement).hash = this.model.encodeLink();
    };
    return html`<a href=${arenaUrl} target="_blank" rel="noopener" @pointerenter=${updateLink} @pointerdown=${updateLink} @focus=${updateLink} @click=${updateLink}
      >Open in the arena</a>`;
  }

  async #copyLink(): Promise<void> {
    const link = this.model.encodeLink();
    try {
      await navigator.clipboard.writeText(link);
      this.#statusMessage = "Copied. Paste it into Open, in any Wavebreak arena.";
    } catch {
      this.#statusMessage = `Paste this into Open, in any Wavebreak arena: ${link}`;
    }
    if (!this.signal.aborted) this.#renderView();
  }
}
