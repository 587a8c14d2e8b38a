/** The kinds of script: one for each family of parts that accepts a script, and a whole bot. */

import type { Fault } from "#types";

export type ScriptKind = Fault["part"];

export const SCRIPT_KIND_LABELS: Record<ScriptKind, string> = {
  targeter: "Targeter script",
  drive: "Drive script",
  scenario: "Scenario script",
  bot: "Bot script",
};
