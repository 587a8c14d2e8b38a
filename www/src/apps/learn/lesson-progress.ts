/** The IDs of the lessons whose goals the user has met. */

import { asList } from "../../shared/json-path.ts";
import { PersistentState } from "../../shared/storage/persistent-state.ts";

/** Each action is the ID of a completed lesson. */
export async function loadLessonProgress(): Promise<PersistentState<string[], string>> {
  const progress = new PersistentState<string[], string>({
    key: "completed-lessons.1",
    initialState: [],
    applyAction: (lessonIds, lessonId) => [...new Set([...lessonIds, lessonId])],
    legacyKeys: ["lessons"],
    mergeLegacyValues: (lessonIds, [legacyIds = null]) => [
      ...new Set([...lessonIds, ...asList(legacyIds).map(String)]),
    ],
  });
  await progress.loaded;
  return progress;
}
