/**
 * Maps the bots of the arena's battle to a job of each type. The first bot is the one being
 * developed.
 */

import type { Json, JsonObject } from "../../../shared/json-path.ts";
import type { JobDraft } from "./draft.ts";

export interface ArenaBots {
  /** Fully resolved bots. */
  bots: JsonObject[];
  /** The bot that Compare uses as the old version of the first bot. */
  baseline: Json;
}

/**
 * Returns the job of `draft` with the arena's bots, which are appended in a rumble and otherwise
 * replace the job's bots.
 */
export function addArenaBots(draft: JobDraft, { bots, baseline }: ArenaBots): JsonObject {
  const [firstBot = {}, ...against] = bots;
  switch (draft.kind) {
    case "rumble": {
      const contestants = draft.getList("bots");
      const contestantTexts = new Set(contestants.map((bot) => JSON.stringify(bot)));
      const newBots = bots.filter((bot) => !contestantTexts.has(JSON.stringify(bot)));
      return draft.withBots([...contestants, ...newBots]);
    }
    case "challenge":
      return draft.withBots([firstBot]);
    case "compare":
      return { ...draft.withBots([baseline, firstBot]), against };
    default:
      return { ...draft.withBots([firstBot]), against };
  }
}
