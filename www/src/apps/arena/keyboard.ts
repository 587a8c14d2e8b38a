/** The page's keyboard shortcuts. They ignore any key that the focused control handles. */

import { BATTLE_END, BATTLE_START } from "../../runtime/playback.ts";
import { isKeyBlocked, listenForUndoKeys, TEXT_INPUT_SELECTOR } from "../../ui/undo-keys.ts";
import { PLAYBACK_SPEEDS } from "./battle-view/playback-controls.ts";
import type { ArenaState } from "./state/arena-state.ts";

interface Shortcut {
  /** Maps each `KeyboardEvent.key` value to its display label. */
  keys: Record<string, string>;
  description: string;
  /** `direction` is -1 for the first key and 1 for the second. */
  runAction(app: ArenaState, direction: number, event: KeyboardEvent): void;
}

export const SHORTCUTS: readonly Shortcut[] = [
  {
    keys: { " ": "Space", k: "K" },
    description: "Play or pause",
    runAction: (app) => app.togglePlayback(),
  },
  {
    keys: { ArrowLeft: "←", ArrowRight: "→" },
    description: "One turn; ten with Shift",
    runAction: (app, direction, { shiftKey }) =>
      app.player.stepTurns(direction * (shiftKey ? 10 : 1)),
  },
  {
    keys: { "[": "[", "]": "]" },
    description: "One round",
    runAction: (app, direction) => app.seekToRound(app.player.battle.moment().round + direction),
  },
  {
    keys: { Home: "Home", End: "End" },
    description: "The start, the end",
    runAction: (app, direction) =>
      void app.player.seekToMoment(direction < 0 ? BATTLE_START : BATTLE_END),
  },
  {
    keys: { "-": "−", "+": "+" },
    description: "Slower, faster",
    runAction: ({ player }, direction) => {
      player.speed =
        PLAYBACK_SPEEDS[PLAYBACK_SPEEDS.indexOf(player.speed) + direction] ?? player.speed;
    },
  },
  { keys: { r: "R" }, description: "Again", runAction: (app) => app.restartBattle() },
  { keys: { n: "N" }, description: "New seed", runAction: (app) => app.randomizeSeed() },
  { keys: { "?": "?" }, description: "This list", runAction: (app) => app.togglePanel("settings") },
];

/** How long after a letter a browser treats the next one as part of the same search in a menu. */
const TYPEAHEAD_TIMEOUT_MS = 1000;

export function listenForShortcuts(app: ArenaState): void {
  listenForUndoKeys(app.setupStore);
  // A button or menu keeps the focus after a click, but the next keys are meant as shortcuts.
  let clickedControl: EventTarget | null = null;
  let typeaheadDeadlineMs = 0;
  document.addEventListener("pointerdown", ({ target }) => {
    clickedControl = target instanceof Element ? target.closest("button, select") : null;
    typeaheadDeadlineMs = 0;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") clickedControl = null;
    const target = event.target as HTMLElement;
    if (isKeyBlocked(event)) return;
    const key =
      event.key === "=" ? "+" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key === "Escape") return closeTopmostView(app);
    if (target.matches(TEXT_INPUT_SELECTOR) || event.ctrlKey || event.metaKey) return;
    const shortcut = SHORTCUTS.find(({ keys }) => key in keys);
    if (target.matches("select")) {
      // `:is` keeps the selector valid in browsers without `:open`.
      if (target.matches(":is(:open)")) return;
      // The "n" of a typed "linear" belongs to the menu. A shortcut cannot start a search.
      const isTypeahead = !shortcut || event.timeStamp < typeaheadDeadlineMs;
      if (key.length === 1 && isTypeahead && target !== clickedControl) {
        typeaheadDeadlineMs = event.timeStamp + TYPEAHEAD_TIMEOUT_MS;
        return;
      }
    }
    if (!shortcut || (target !== clickedControl && isKeyHandledByControl(target, key))) return;
    event.preventDefault();
    shortcut.runAction(app, Object.keys(shortcut.keys)[0] === key ? -1 : 1, event);
  });
}

function isKeyHandledByControl(target: HTMLElement, key: string): boolean {
  if (target.matches("select")) return key === " " || key.length > 1;
  if (key === " ") return target.matches("button, a, input:not([type=range])");
  return (
    key.length > 1 &&
    target.matches("input[type=range]:not(.scrubber), input[type=radio], .scroller")
  );
}

function closeTopmostView(app: ArenaState): void {
  const { sheet: panelId, enlarged: enlargedBotIndex, placing: isPlacing } = app.view.value;
  if (panelId) app.view.updateValue({ sheet: null });
  else if (enlargedBotIndex !== null) app.view.updateValue({ enlarged: null });
  else if (isPlacing) app.setPlacementMode(false);
  else if (app.openScriptPath) app.view.updateValue({ script: null });
}
