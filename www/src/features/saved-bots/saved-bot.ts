/** A saved bot and its record. The field names are the keys of version 1 of the export format. */

import type { BotResult } from "#types";
import { toBotObject } from "../../runtime/schema/schema-fields.ts";
import type { Json, JsonObject } from "../../shared/json-path.ts";

const MAX_COUNTED_FINGERPRINTS = 500;
/** Reserves characters for a numeric suffix within the length limit of a bot's name. */
const MAX_NAME_STEM_LENGTH = 54;

export interface SavedBot {
  /** The revision of the presets that `bot` builds on. */
  revision: number;
  /** In minimal form. Its name is unique among the saved bots. */
  bot: JsonObject;
  record: Pairing[];
  /** The fingerprints of the latest battles in `record`, so that a repeated battle counts once. */
  counted: string[];
}

/** The totals of the battles against one opponent, or against one set of melee opponents. */
export interface Pairing {
  opponent: string;
  battles: number;
  wins: number;
  losses: number;
  /** The sum over the battles of the bot's percentage of the total score. */
  shares: number;
}

export function findByName(
  bots: readonly SavedBot[],
  name: Json | undefined,
): SavedBot | undefined {
  return bots.find(({ bot }) => bot.name === name);
}

/** Returns the saved bot with the name and design of `bot`. */
export function findByDesign(bots: readonly SavedBot[], bot: Json): SavedBot | undefined {
  const saved = findByName(bots, toBotObject(bot).name);
  return saved && hasSameDesign(saved.bot, bot) ? saved : undefined;
}

/** Returns the saved bot with the design of `bot` and its name, with or without a numeric suffix. */
export function findCopy(bots: readonly SavedBot[], bot: JsonObject): SavedBot | undefined {
  const stem = String(bot.name).slice(0, MAX_NAME_STEM_LENGTH);
  const isNumberedCopy = (saved: SavedBot) =>
    String(saved.bot.name).match(/^(.*) \d+$/)?.[1] === stem && hasSameDesign(saved.bot, bot);
  return findByDesign(bots, bot) ?? bots.find(isNumberedCopy);
}

/** Compares everything except the name, the color and the start position. */
export function hasSameDesign(first: Json, second: Json): boolean {
  const serializeDesign = (bot: Json) => {
    const { start: _start, color: _color, name: _name, ...design } = toBotObject(bot);
    return JSON.stringify(design);
  };
  return serializeDesign(first) === serializeDesign(second);
}

/** Returns `name`, with a numeric suffix if one of `bots` has that name. */
export function getUniqueName(bots: readonly SavedBot[], name: string): string {
  let uniqueName = name;
  for (let suffix = 2; findByName(bots, uniqueName); suffix++) {
    uniqueName = `${name.slice(0, MAX_NAME_STEM_LENGTH)} ${suffix}`;
  }
  return uniqueName;
}

/** Returns one finished battle as a `Pairing` of `bots[botIndex]`. Only first rank is a win. */
export function summarizeBattle(
  bots: readonly Json[],
  results: readonly BotResult[],
  botIndex: number,
): Pairing {
  const { score = 0, percent = 0 } = results[botIndex] ?? {};
  const bestOtherScore = Math.max(...results.toSpliced(botIndex, 1).map((other) => other.score));
  return {
    opponent: formatOpponents(bots.toSpliced(botIndex, 1)),
    battles: 1,
    wins: Number(score > bestOtherScore),
    losses: Number(score < bestOtherScore),
    shares: percent,
  };
}

/** Adds `pairings`, the totals of the battles with `fingerprints`, to the record of `saved`. */
export function addBattles(
  saved: SavedBot,
  pairings: readonly Pairing[],
  fingerprints: readonly string[],
): SavedBot {
  const record = new Map(saved.record.map((pairing) => [pairing.opponent, pairing]));
  for (const pairing of pairings) {
    record.set(pairing.opponent, addTotals(pairing, record.get(pairing.opponent)));
  }
  return {
    ...saved,
    record: [...record.values()],
    counted: [...saved.counted, ...fingerprints].slice(-MAX_COUNTED_FINGERPRINTS),
  };
}

/** Returns `pairing` plus `factor` times the totals of `other`. */
export function addTotals(pairing: Pairing, other: Pairing | undefined, factor = 1): Pairing {
  const sum = { ...pairing };
  for (const key of ["battles", "wins", "losses", "shares"] as const) {
    sum[key] += factor * (other?.[key] ?? 0);
  }
  return sum;
}

function formatOpponents(opponents: readonly Json[]): string {
  const titles = opponents.map(formatBotTitle).sort();
  if (titles.length === 1) return titles.join();
  const groups = [...Map.groupBy(titles, (title) => title)].map(([title, { length }]) =>
    length > 1 ? `${title} ×${length}` : title,
  );
  return `Melee: ${groups.join(", ")}`;
}

/** A modified preset is a different opponent from the preset. */
function formatBotTitle(bot: Json): string {
  const { name, preset = "custom" } = toBotObject(bot);
  if (name) return String(name);
  return hasSameDesign(bot, preset) ? String(preset) : `${preset} (changed)`;
}
