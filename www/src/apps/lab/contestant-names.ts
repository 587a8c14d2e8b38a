/** The display names of a job's bots, melees and groups. */

import { asList, asObject, type Json } from "../../shared/json-path.ts";
import { describeBot } from "./bindings.ts";

/** Returns the bots and melees in `items`, with each group replaced by its members. */
export function flattenGroups(items: readonly Json[]): Json[] {
  return items.flatMap((item) => asList(asObject(item).against ?? [item]));
}

/** Returns the name of a bot or a melee, before duplicates are numbered. */
export function getContestantName(contestant: Json): string {
  if (Array.isArray(contestant)) return contestant.map(getContestantName).join(" + ");
  return typeof contestant === "string" ? contestant : describeBot(contestant).name;
}

/** Returns a label for each of `items`. Equal names are numbered in order, as in a report. */
export function createLabels(items: readonly Json[]): string[] {
  const contestantsByName = Map.groupBy(flattenGroups(items), getContestantName);
  const seenCounts = new Map<string, number>();
  const createLabel = (item: Json): string => {
    const { group, against } = asObject(item);
    if (against !== undefined) return `${group}: ${asList(against).map(createLabel).join(", ")}`;
    const name = getContestantName(item);
    const ordinal = (seenCounts.get(name) ?? 0) + 1;
    seenCounts.set(name, ordinal);
    const label = contestantsByName.get(name)?.length === 1 ? name : `${name} (${ordinal})`;
    return [item].flat().some(isModifiedPreset) ? `${label}, changed` : label;
  };
  return items.map(createLabel);
}

/** Returns whether `bot` has its preset's name but not its values. */
function isModifiedPreset(bot: Json): boolean {
  if (typeof bot === "string") return false;
  const { name, minimal, resolved } = describeBot(bot);
  return typeof minimal !== "string" && name === resolved.preset;
}
