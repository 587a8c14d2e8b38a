/** Divides the schema's fields between a bot's card and the rules panel, and lists the presets. */

import { asObject, getValueAtPath, type Json, type JsonObject } from "../../shared/json-path.ts";
import { runWithSetup } from "../setup.ts";
import {
  getParamType,
  listSchemaFields,
  type SchemaField,
  SETUP_SCHEMA,
  type SelectOption,
} from "./param-type.ts";

const setupFields = listSchemaFields(SETUP_SCHEMA);
const botListType = getParamType(setupFields.find(({ key }) => key === "bots")?.schema ?? {});
if (botListType.type !== "list") throw new Error("The schema has no list of bots.");

export const MIN_BOTS = botListType.minItems;
export const MAX_BOTS = botListType.maxItems;

/**
 * Excludes `revision`, which is not editable: it records the defaults that the setup was written
 * against.
 */
export const RULE_FIELDS = setupFields.filter(({ key }) => key !== "bots" && key !== "revision");

/** The keys for which a card's header has dedicated controls. */
const HEADER_KEYS = ["preset", "name", "color"];
const botFields = listSchemaFields(botListType.item).filter(
  ({ key }) => !HEADER_KEYS.includes(key),
);
export const MAIN_BOT_FIELDS = botFields.filter(({ primary }) => primary);
export const OTHER_BOT_FIELDS = botFields
  .filter(({ primary }) => !primary)
  .toSorted((a, b) => getSortRank(a) - getSortRank(b));

/** Returns the sort rank of a field: lists first, then the script, then the rest. */
function getSortRank({ key, schema }: SchemaField): number {
  return schema["x-shape"] === "list" ? 0 : key === "script" ? 1 : 2;
}

/** The keys that a bot's `script` replaces. */
const SCRIPT_REPLACED_KEYS = ["chain", "radar", "drive", "gun"];

export function isScripted(bot: Json): boolean {
  return typeof asObject(bot).script === "string";
}

/** Returns the entries of `fields` that apply to `bot`. */
export function filterApplicableFields(
  bot: Json,
  fields: readonly SchemaField[],
): readonly SchemaField[] {
  return isScripted(bot) ? fields.filter(({ key }) => !SCRIPT_REPLACED_KEYS.includes(key)) : fields;
}

export const PRESETS: SelectOption[] = (SETUP_SCHEMA["x-presets"] ?? []).map(
  ({ name, description }) => ({
    name,
    help: description,
  }),
);

/** Returns `bot` in resolved form and in minimal form. Throws a `SetupError`. */
export function readBot(bot: Json, revision: Json): { resolved: Json; minimal: Json } {
  return runWithSetup(JSON.stringify({ revision, bots: [bot, {}] }), (setup) => ({
    resolved: getValueAtPath(setup.getResolvedJson(), ["bots", 0]),
    minimal: getValueAtPath(setup.getMinimalJson(), ["bots", 0]),
  }));
}

const baseBotCache = new Map<string, Json>();

/**
 * Returns the values that a bot's controls reset to: those of `preset`, or the defaults if it is
 * `null`.
 */
export function getBaseBot(preset: Json, revision: Json): Json {
  const key = `${revision} ${preset}`;
  const base = baseBotCache.get(key) ?? readBot(preset ?? {}, revision).resolved;
  baseBotCache.set(key, base);
  return base;
}

/** Returns `bot` as an object, even if it is written as a preset name. */
export function toBotObject(bot: Json): JsonObject {
  return typeof bot === "string" ? { preset: bot } : asObject(bot);
}
