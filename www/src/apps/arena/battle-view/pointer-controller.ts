/**
 * Pointer and keyboard input on the field: picking an object, and dragging tanks to their start
 * positions.
 */

import type { Target } from "#types";
import { clampToField } from "../../../runtime/clamp-position.ts";
import { asObject } from "../../../shared/json-path.ts";
import type { ArenaState } from "../state/arena-state.ts";

/** In CSS pixels. */
const MOUSE_PICK_RADIUS_PX = 6;
const TOUCH_PICK_RADIUS_PX = 18;
const DRAG_THRESHOLD_PX = 8;

interface Point {
  x: number;
  y: number;
}

export class PointerController {
  #hoveredTarget: Target | null = null;
  /** The object selected by click, tap or keyboard. It stays selected until another is. */
  #pinnedTarget: Target | null = null;
  #drag: { target: Target; origin: Point; grabOffset: Point; hasMoved: boolean } | undefined;

  constructor(
    private readonly app: ArenaState,
    private readonly canvas: HTMLCanvasElement,
    private readonly onFocusChange: () => void,
  ) {
    canvas.addEventListener("pointerdown", (event) => this.#handlePointerDown(event));
    canvas.addEventListener("pointermove", (event) => this.#handlePointerMove(event));
    canvas.addEventListener("lostpointercapture", () => this.#endDrag());
    canvas.addEventListener("pointerleave", () => this.#setTargets(null, this.#pinnedTarget));
    canvas.addEventListener("keydown", (event) => this.#handleKeyDown(event));
    app.setupStore.addEventListener("change", () => {
      // An edit keeps the selection, so that the tooltip shows its effect. Opening another battle
      // clears it.
      if (app.setupStore.history.undoStack.at(-1)?.moment)
        this.#setTargets(this.#hoveredTarget, null);
    });
  }

  get focus(): Target | null {
    return this.#hoveredTarget ?? this.#pinnedTarget;
  }

  #setTargets(hoveredTarget: Target | null, pinnedTarget: Target | null): void {
    const previousFocus = JSON.stringify(this.focus);
    [this.#hoveredTarget, this.#pinnedTarget] = [hoveredTarget, pinnedTarget];
    this.canvas.style.cursor = hoveredTarget ? (isMovable(hoveredTarget) ? "grab" : "pointer") : "";
    if (JSON.stringify(this.focus) !== previousFocus) this.onFocusChange();
  }

  #toFieldPoint(event: PointerEvent): Point & { zoom: number } {
    const bounds = this.canvas.getBoundingClientRect();
    const zoom = bounds.width / this.app.player.battle.field.width;
    return {
      x: (event.clientX - bounds.left) / zoom,
      y: (bounds.bottom - event.clientY) / zoom,
      zoom,
    };
  }

  #pickTarget(event: PointerEvent): Target | null {
    const { player, renderOptions } = this.app;
    const { x, y, zoom } = this.#toFieldPoint(event);
    const radius = event.pointerType === "mouse" ? MOUSE_PICK_RADIUS_PX : TOUCH_PICK_RADIUS_PX;
    return player.progress ? null : player.battle.pickTarget(renderOptions, zoom, x, y, radius);
  }

  #handlePointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const { placing: isPlacing } = this.app.view.value;
    const target = this.#pickTarget(event);
    this.#setTargets(null, isPlacing ? null : target);
    // A touch scrolls the page, except in placement mode.
    if (!target || !isMovable(target) || !(isPlacing || event.pointerType === "mouse")) return;
    const point = this.#toFieldPoint(event);
    const tank = this.app.player.battle.getTanks()[target.bot] ?? point;
    const grabOffset = { x: point.x - tank.x, y: point.y - tank.y };
    this.#drag = {
      target,
      grabOffset,
      origin: { x: event.clientX, y: event.clientY },
      hasMoved: isPlacing,
    };
    this.canvas.setPointerCapture(event.pointerId);
  }

  #handlePointerMove(event: PointerEvent): void {
    const drag = this.#drag;
    if (!drag) {
      if (event.pointerType === "mouse")
        this.#setTargets(this.#pickTarget(event), this.#pinnedTarget);
      return;
    }
    drag.hasMoved ||=
      Math.hypot(event.clientX - drag.origin.x, event.clientY - drag.origin.y) > DRAG_THRESHOLD_PX;
    if (!drag.hasMoved) return;
    if (!this.app.view.value.placing) this.app.setPlacementMode(true);
    this.#setTargets(drag.target, null);
    this.#updateStartPositions(drag.target, this.#toFieldPoint(event), drag.grabOffset);
  }

  /**
   * Moves or rotates one tank. Sets every bot's start, because setting one would change the others'
   * random starts.
   */
  #updateStartPositions({ kind, bot: botIndex }: Target, point: Point, grabOffset: Point): void {
    const { setupStore, bots, player } = this.app;
    const updatedBots = player.battle.getTanks().map((tank, index) => {
      const botConfig = asObject(bots[index] ?? null);
      if (index !== botIndex && botConfig.start) return botConfig;
      const [isMoved, isRotated] = [
        index === botIndex && kind === "tank",
        index === botIndex && kind === "handle",
      ];
      const { x, y } = isMoved ? { x: point.x - grabOffset.x, y: point.y - grabOffset.y } : tank;
      const pointerHeading = (Math.atan2(point.x - x, point.y - y) * 180) / Math.PI;
      const heading = Math.round((isRotated ? pointerHeading : tank.heading) + 360) % 360;
      return { ...botConfig, start: { ...clampToField(x, y, player.battle.field), heading } };
    });
    // Rust rejects a start that overlaps another tank, so the tank stays at its last valid
    // position.
    const text = JSON.stringify({ ...asObject(setupStore.setup), bots: updatedBots });
    setupStore.replaceSetup(text, "placing", player.destination, "edit");
  }

  #endDrag(): void {
    this.#drag = undefined;
    this.app.endGesture();
  }

  #handleKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape" && this.focus) {
      this.#setTargets(null, null);
    } else if (event.key === "Enter") {
      const targets = this.app.player.battle.listPickTargets(this.app.renderOptions);
      const currentIndex = targets.findIndex(
        (target) => JSON.stringify(target) === JSON.stringify(this.#pinnedTarget),
      );
      this.#setTargets(
        null,
        targets.at(
          event.shiftKey ? Math.max(currentIndex, 0) - 1 : (currentIndex + 1) % targets.length,
        ) ?? null,
      );
    } else {
      return;
    }
    event.preventDefault();
  }
}

function isMovable({ kind }: Target): boolean {
  return kind === "tank" || kind === "handle";
}
