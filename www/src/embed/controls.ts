/** A figure's inputs: its sliders, and drag handles for start positions. Rust validates both. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Knob } from "#types";
import { clampToField } from "../runtime/clamp-position.ts";
import { appendUnit } from "../shared/format.ts";
import { getBotIndex, getValueAtPath, type Json } from "../shared/json-path.ts";
import { computeLinearStep, createLinearScale } from "../ui/controls/scale.ts";
import { bindSlider } from "../ui/controls/slider.ts";
import { applyStyles } from "../ui/inline-styles.ts";
import { getEventInput, type Markup, renderSelectOptions } from "../ui/widgets.ts";
import { createControlLabels } from "./labels.ts";
import type { FigureControl, FigureModel } from "./model.ts";

export type ValueSetter = (path: string, value: Json) => void;

/** The distance per arrow key press, in battlefield pixels. */
const KEY_STEP_PX = 20;
const ARROW_KEY_DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** Renders each control except those of scripts, which are editors below the figure. */
export function renderControls(model: FigureModel, setValue: ValueSetter): Markup[] {
  const bots = model.player.battle.bots();
  // Includes hidden controls, so that labels stay the same when a part's kind changes.
  const paths = (model.options.sliders ?? []).map((slider) =>
    typeof slider === "string" ? slider : slider.place,
  );
  const defaultLabels = createControlLabels(paths, bots);
  return model.controls.map((control) => {
    const { parameter, place: path, label = defaultLabels[paths.indexOf(path)] ?? "" } = control;
    if (parameter.kind === "code") return nothing;
    const bot = bots[getBotIndex(path)];
    return html`<label style=${applyStyles({ "--accent": bot?.color })}>
      <span title=${label}>${label}</span>${renderInput(control, parameter, label, (value) => setValue(path, value))}
    </label>`;
  });
}

function renderInput(
  control: FigureControl,
  parameter: Exclude<Knob, { kind: "code" }>,
  label: string,
  setValue: (value: Json) => void,
): TemplateResult {
  if (parameter.kind === "flag") {
    const handleToggle = (event: Event) => setValue(getEventInput(event).checked);
    return html`<input type="checkbox" .checked=${live(parameter.value)} @change=${handleToggle} />`;
  }
  if (parameter.kind === "menu") {
    const names = (control.choices ?? parameter.choices).map((name) => [name, name] as const);
    const handleSelect = (event: Event) => setValue(getEventInput(event).value);
    return html`<select aria-label=${label} @change=${handleSelect}>${renderSelectOptions(names, parameter.value)}</select>`;
  }
  const { min = parameter.min, max = parameter.max } = control;
  const initialValue = Number(control.initialValue);
  const scale = {
    ...createLinearScale(min, max, control.step ?? computeLinearStep(max - min, parameter.whole)),
    min: Math.min(min, initialValue),
    max: Math.max(max, initialValue),
  };
  const { step, handleInput, handleKeyDown } = bindSlider(
    scale,
    parameter.value,
    [initialValue],
    setValue,
  );
  const text = appendUnit(String(parameter.value), parameter.unit);
  return html`<input
      type="range"
      style=${applyStyles({ "--fill-fraction": (parameter.value - scale.min) / (scale.max - scale.min) })}
      aria-label=${label}
      aria-valuetext=${text}
      min=${scale.min}
      max=${scale.max}
      step=${step}
      .value=${live(String(parameter.value))}
      @input=${handleInput}
      @keydown=${handleKeyDown}
    /><output aria-hidden="true">${text}</output>`;
}

/**
 * A drag handle over each tank that has a fixed start position. Only these handles block touch
 * scrolling.
 */
export class DragHandles {
  #drag: { x: number; y: number; start: [x: number, y: number] } | undefined;

  constructor(
    private readonly model: FigureModel,
    private readonly setValue: ValueSetter,
  ) {}

  renderHandles(): unknown {
    const { battle } = this.model.player;
    const { width, height } = battle.field;
    return battle.getTanks().map(({ x, y, alive }, botIndex) => {
      if (!alive || !getValueAtPath(this.model.setup, ["bots", botIndex, "start"])) return nothing;
      const { name, color } = battle.bots()[botIndex] ?? {};
      return html`<button
        type="button"
        class="drag-handle"
        aria-label="Move ${name}, by dragging or with the arrow keys"
        style=${applyStyles({ left: `${(100 * x) / width}%`, bottom: `${(100 * y) / height}%`, "--accent": color })}
        @pointerdown=${(event: PointerEvent) => this.#handlePointerDown(botIndex, event)}
        @pointermove=${(event: PointerEvent) => this.#handlePointerMove(botIndex, event)}
        @lostpointercapture=${() => {
          this.#drag = undefined;
        }}
        @keydown=${(event: KeyboardEvent) => this.#handleKeyDown(botIndex, event)}
      ></button>`;
    });
  }

  #getStartPosition(botIndex: number): [x: number, y: number] {
    const readCoordinate = (key: string) =>
      Number(getValueAtPath(this.model.setup, ["bots", botIndex, "start", key]));
    return [readCoordinate("x"), readCoordinate("y")];
  }

  #handlePointerDown(botIndex: number, event: PointerEvent): void {
    this.model.pausePlayback();
    this.#drag = { x: event.clientX, y: event.clientY, start: this.#getStartPosition(botIndex) };
    getEventInput(event).setPointerCapture(event.pointerId);
  }

  #handlePointerMove(botIndex: number, event: PointerEvent): void {
    if (!this.#drag) return;
    const { x, y, start } = this.#drag;
    const zoom =
      (getEventInput(event).parentElement?.clientWidth ?? 1) / this.model.player.battle.field.width;
    this.#setStartPosition(
      botIndex,
      start[0] + (event.clientX - x) / zoom,
      start[1] - (event.clientY - y) / zoom,
    );
  }

  #handleKeyDown(botIndex: number, event: KeyboardEvent): void {
    const direction = ARROW_KEY_DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    const [x, y] = this.#getStartPosition(botIndex);
    this.#setStartPosition(
      botIndex,
      x + direction[0] * KEY_STEP_PX,
      y + direction[1] * KEY_STEP_PX,
    );
  }

  #setStartPosition(botIndex: number, x: number, y: number): void {
    const { field } = this.model.player.battle;
    const heading = getValueAtPath(this.model.setup, ["bots", botIndex, "start", "heading"]);
    this.setValue(`bots[${botIndex}].start`, { ...clampToField(x, y, field), heading });
  }
}
