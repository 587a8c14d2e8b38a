/** The lab's URL and this tab's stored view, which together restore the lab after a reload. */

import type { JobKind } from "#types";
import { asList, asObject } from "../../../shared/json-path.ts";
import { getNavigationType } from "../../../shared/navigation.ts";
import { readTabValue, writeTabValue } from "../../../shared/storage/tab-storage.ts";
import { JOB_KINDS } from "../job-types.ts";
import { VIEW_KEY } from "./saved-jobs.ts";

/** The `history.state` of an entry whose URL the lab wrote. That URL can be older than the job. */
const OWN_URL_STATE = "lab";

export interface StoredView {
  kind: JobKind | undefined;
  arenaFragment: string;
  /** Whether the lab wrote the current URL, so that the stored job takes precedence over it. */
  isOwnUrl: boolean;
}

export class TabView {
  /** The last two fragments that `writeUrl` wrote. */
  #recentFragments: string[] = [];

  loadView(): StoredView {
    const view = readTabValue(VIEW_KEY);
    const { shown: storedKind, battle, addresses: storedFragments = [] } = asObject(view ?? null);
    // A reload loses `history.state` if the URL is rewritten between its start and its commit.
    const isOwnUrl =
      history.state === OWN_URL_STATE ||
      (getNavigationType() === "reload" && asList(storedFragments).includes(location.hash));
    return {
      kind: JOB_KINDS.find((kind) => kind === storedKind),
      arenaFragment: typeof battle === "string" ? battle : "",
      isOwnUrl: view !== undefined && isOwnUrl,
    };
  }

  saveView(kind: JobKind, arenaFragment: string): void {
    writeTabValue(VIEW_KEY, {
      shown: kind,
      battle: arenaFragment,
      addresses: this.#recentFragments,
    });
  }

  writeUrl(fragment: string): void {
    if (fragment !== this.#recentFragments.at(-1))
      this.#recentFragments = [...this.#recentFragments.slice(-1), fragment];
    history.replaceState(OWN_URL_STATE, "", location.pathname + location.search + fragment);
  }
}
