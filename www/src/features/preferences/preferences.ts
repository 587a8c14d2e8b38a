/** The user's preferences, shared by all pages and tabs. A change writes only the keys that it sets. */

import type { AngleConvention } from "../../shared/angles.ts";
import { asObject, type Json } from "../../shared/json-path.ts";
import { writeLocalText } from "../../shared/storage/local-storage.ts";
import { PersistentState } from "../../shared/storage/persistent-state.ts";
import { Store } from "../../shared/store.ts";

/** The settings that persist across battles and visits. */
export interface Preferences {
  theme: "system" | "light" | "dark";
  angles: AngleConvention;
  /** Whether each control shows its help text. */
  help: boolean;
  forecast: boolean;
}

/** A script in each page's head reads this copy of the theme before the first paint. */
const THEME_CACHE_KEY = "theme";
const DEFAULT_PREFERENCES = parseLegacyPreferences(null);

interface PreferenceState {
  preferences: Preferences;
  /** What release 0.1.0 had stored at the last migration. */
  migratedPreferences: Preferences;
}

class PreferenceStore extends Store<Preferences> {
  constructor(private readonly state: PersistentState<PreferenceState, Partial<Preferences>>) {
    super(state.value.preferences);
    this.#applyTheme();
    state.addEventListener("change", () => {
      super.updateValue(state.value.preferences);
      this.#applyTheme();
    });
  }

  override updateValue(changes: Partial<Preferences>): void {
    void this.state.dispatchAction(changes);
  }

  #applyTheme(): void {
    document.documentElement.dataset.theme = this.value.theme;
    writeLocalText(THEME_CACHE_KEY, this.value.theme);
  }
}

/** Loads the preferences, and from then on keeps the document's theme equal to theirs. */
export async function loadPreferences(): Promise<Store<Preferences>> {
  const state = new PersistentState<PreferenceState, Partial<Preferences>>({
    key: "preferences.1",
    initialState: { preferences: DEFAULT_PREFERENCES, migratedPreferences: DEFAULT_PREFERENCES },
    applyAction: (state, changes) => ({
      ...state,
      preferences: { ...state.preferences, ...changes },
    }),
    legacyKeys: ["preferences"],
    mergeLegacyValues: (state, [value]) => (value ? mergeLegacyPreferences(state, value) : state),
  });
  await state.loaded;
  return new PreferenceStore(state);
}

/** Takes only the keys that release 0.1.0 has changed since the last migration. */
function mergeLegacyPreferences(state: PreferenceState, legacyValue: Json): PreferenceState {
  const migratedPreferences = parseLegacyPreferences(legacyValue);
  const changes = Object.entries(migratedPreferences).filter(
    ([key, value]) => value !== state.migratedPreferences[key as keyof Preferences],
  );
  const preferences = { ...state.preferences, ...Object.fromEntries(changes) };
  return { preferences, migratedPreferences };
}

function parseLegacyPreferences(value: Json): Preferences {
  const { theme, angles, help, forecast } = asObject(value);
  return {
    theme: theme === "light" || theme === "dark" ? theme : "system",
    angles: angles === "tank-royale" ? angles : "classic",
    help: help === true,
    forecast: forecast !== false,
  };
}
