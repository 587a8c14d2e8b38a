/**
 * Starts the arena, and keeps its state across reloads and visits to other pages.
 *
 * The URL holds the setup. The tab's storage holds the moment and the view, which are restored on a
 * return to that setup, and the undo history, which is restored on every visit.
 */

import type { Moment } from "#types";
import { loadPreferences } from "../../../features/preferences/preferences.ts";
import { SavedBotStore } from "../../../features/saved-bots/saved-bot-store.ts";
import { addCrashListener } from "../../../runtime/crash.ts";
import { BATTLE_START, type PlaybackController } from "../../../runtime/playback.ts";
import { catchSetupError, runWithSetup } from "../../../runtime/setup.ts";
import { getNavigationType } from "../../../shared/navigation.ts";
import { readArenaFragment, writeArenaFragment } from "../../../shared/storage/arena-fragment.ts";
import { readTabValue, writeTabValue } from "../../../shared/storage/tab-storage.ts";
import { waitForNextTask } from "../../../shared/tasks/scheduler.ts";
import { UndoHistory } from "../../../shared/undo-history.ts";
import { ArenaState } from "./arena-state.ts";
import { MATCHUPS } from "./matchups.ts";
import { SetupStore, type UndoEntry } from "./setup-store.ts";
import { UrlSync } from "./url-sync.ts";
import { fitViewToBotCount, type ViewState } from "./view-state.ts";

/** Increment the version suffix whenever `Session` changes shape. */
const SESSION_KEY = "session.2";
const UNDO_HISTORY_KEY = "arena.undo.1";
const INITIAL_SEEK_TIMEOUT_MS = 200;

interface Session {
  /** The fragment in the address bar, which may be one change behind `text`. */
  address: string;
  text: string;
  moment: Moment;
  playing: boolean;
  /** As text, because it may be infinite. */
  speed: string;
  view: ViewState;
}

/** `engineLoaded` resolves when the wasm is ready. The stored state loads in the meantime. */
export async function startApp(engineLoaded: Promise<unknown>): Promise<ArenaState> {
  const savedBots = new SavedBotStore();
  const [preferences] = await Promise.all([loadPreferences(), savedBots.loaded, engineLoaded]);
  const session = readSession();
  const defaultSetupText = JSON.stringify(MATCHUPS[0].setup);
  // The first setup is far slower than later ones, because it parses the presets and compiles the
  // wasm.
  await waitForNextTask();
  runWithSetup(defaultSetupText, (setup) => setup.getResolvedJson());
  await waitForNextTask();
  const restoredStore =
    session && shouldRestoreSession(session) && catchSetupError(() => new SetupStore(session.text));
  const isRestored = session !== undefined && restoredStore instanceof SetupStore;
  const app = new ArenaState(
    isRestored ? restoredStore : new SetupStore(defaultSetupText),
    preferences,
    savedBots,
  );
  await waitForNextTask();
  const undoHistory = new UndoHistory<UndoEntry>(UNDO_HISTORY_KEY);
  if (isRestored) {
    app.setupStore.setHistory(undoHistory);
    restoreSession(app, session);
  }
  let hasCrashed = false;
  const saveCurrentSession = () => {
    if (!hasCrashed) writeSession(app, app.player.destination, app.player.isPlaying);
  };
  const urlSync = new UrlSync(app, saveCurrentSession);
  if (!isRestored) {
    // Replacing the placeholder setup is not an undo step, so the history is attached afterwards.
    await urlSync.openFromUrl();
    resumeHistory(app.setupStore, undoHistory, session);
  } else if (location.hash) {
    urlSync.refreshUrl();
  }
  addCrashListener(() => {
    hasCrashed = true;
    // A reload starts paused at the beginning, because the same moment would cause the same crash.
    writeSession(app, BATTLE_START, false);
    try {
      app.player.stopPlayback();
    } catch {
      // Playback has already stopped when `stopPlayback` calls the invalidated battle and throws.
    }
  });
  addEventListener("pagehide", saveCurrentSession);
  // `visibilitychange` precedes `pageshow`, and must not overwrite the session before that reads it.
  document.addEventListener("visibilitychange", () => document.hidden && saveCurrentSession());
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) resumeHistory(app.setupStore, undoHistory, readSession());
  });
  saveCurrentSession();
  await waitForInitialSeek(app.player);
  return app;
}

/** Waits for a short seek to complete, so that the page is not rendered twice in succession. */
async function waitForInitialSeek(player: PlaybackController): Promise<void> {
  const deadlineMs = performance.now() + INITIAL_SEEK_TIMEOUT_MS;
  do await waitForNextTask();
  while (player.progress && performance.now() < deadlineMs);
}

function readSession(): Session | undefined {
  return (readTabValue(SESSION_KEY) ?? undefined) as Session | undefined;
}

/**
 * Returns `true` for a reload, for Back or Forward, and for a link to the setup that the arena last
 * showed.
 */
function shouldRestoreSession(session: Session): boolean {
  if (getNavigationType() !== "navigate" && session.address === location.hash) return true;
  return location.hash !== "" && location.hash === readArenaFragment();
}

/** Attaches `history`. If the tab last edited another setup, Undo returns to that one first. */
function resumeHistory(
  setupStore: SetupStore,
  history: UndoHistory<UndoEntry>,
  session: Session | undefined,
): void {
  const hasEdits = history.undoStack.length + history.redoStack.length > 0;
  if (hasEdits && session && session.text !== setupStore.text) {
    history.recordStep({ text: session.text, moment: session.moment });
  }
  setupStore.setHistory(history);
}

function restoreSession(
  app: ArenaState,
  { text, moment, playing: isPlaying, speed, view }: Session,
): void {
  app.setupStore.openBattle(text, moment);
  app.view.updateValue({ ...view, ...fitViewToBotCount(view, app.bots.length) });
  app.player.speed = Number(speed);
  if (isPlaying) app.player.startPlayback();
}

/** Calls nothing in the wasm, which may have trapped. */
function writeSession(
  { setupStore, player, view, messages }: ArenaState,
  moment: Moment,
  isPlaying: boolean,
): void {
  // A replay is too large to store, and a reload must report an invalid link again.
  const isRestorable = !setupStore.isReplay && !messages.value.linkError;
  const session: Session = {
    address: isRestorable ? location.hash : "none",
    text: setupStore.text,
    moment,
    playing: isPlaying,
    speed: String(player.speed),
    view: view.value,
  };
  // The fragment must never select an older session that this write failed to replace.
  const isStored = writeTabValue(SESSION_KEY, session);
  writeArenaFragment(isStored && !setupStore.isReplay ? new URL(setupStore.link).hash : "");
}
