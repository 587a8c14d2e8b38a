/** The user's choices in the Share dialog. They are stored per tab, as the battle they refer to is. */

import type { FigureOptions } from "../../../embed/options.ts";
import { asObject } from "../../../shared/json-path.ts";
import { readTabValue, writeTabValue } from "../../../shared/storage/tab-storage.ts";
import { Store } from "../../../shared/store.ts";

/** Increment the version suffix whenever `ShareSettings` changes shape. */
const STORAGE_KEY = "share.1";

export interface ShareSettings extends Pick<FigureOptions, "autoplay" | "theme" | "draggable"> {
  linkIncludesMoment: boolean;
  pictureFormat: "png" | "svg";
  /** 0 plays to the end of the battle. */
  loopTurnCount: number;
  /** A path that the current setup lacks is kept, so that undoing a change restores its control. */
  controlPaths: string[];
  /** By bot index; "" is no inspector. A bot without an entry gets the topic of its card. */
  inspectorTopics: Record<number, string>;
}

const DEFAULT_SETTINGS: ShareSettings = {
  linkIncludesMoment: true,
  pictureFormat: "png",
  loopTurnCount: 0,
  controlPaths: [],
  inspectorTopics: {},
};

/** Returns a store that starts from this tab's stored settings and writes every change back. */
export function loadShareSettings(): Store<ShareSettings> {
  const store = new Store({ ...DEFAULT_SETTINGS, ...asObject(readTabValue(STORAGE_KEY) ?? null) });
  store.addEventListener("change", () => writeTabValue(STORAGE_KEY, store.value));
  return store;
}
