/**
 * The two JSON forms of a job that may be incomplete.
 *
 * Controls need the resolved form, in which bots have every value. Rust, storage and the undo
 * history get the minimal form, which can be a thousand times smaller.
 */

import type { JobKind } from "#types";
import {
  asList,
  asObject,
  getValueAtPath,
  type Json,
  type JsonObject,
} from "../../../shared/json-path.ts";
import { describeBot, resolveSettings, withJob } from "../bindings.ts";
import { getDefaultOpponents } from "../job-types.ts";

/**
 * Returns the resolved form of `job`. Opponents have no controls, so they stay minimal. Throws a
 * `SetupError`.
 */
export function resolveJob(kind: JobKind, job: JsonObject): JsonObject {
  const latestRevision = getLatestRevision();
  const { job: _job, revision = latestRevision, bots = [], against = [], ...jobSettings } = job;
  const upgradeBot = (bot: Json) => (revision === latestRevision ? bot : resolveBot(bot, revision));
  const opponents = mapBots(against, (bot) => minimizeBot(upgradeBot(bot)));
  // The default opponents of the rules are not listed, so that they change when the rules do.
  const hasDefaultOpponents =
    JSON.stringify(opponents) === JSON.stringify(getDefaultOpponents(String(jobSettings.rules)));
  return {
    ...resolveSettings(kind, jobSettings),
    bots: asList(bots).map((bot) => describeBot(upgradeBot(bot)).resolved),
    ...(kind === "rumble" ? {} : { against: hasDefaultOpponents ? [] : opponents }),
  };
}

/** Returns the minimal form of `setup`, which is a result of `resolveJob`, possibly edited. */
export function minimizeJob(kind: JobKind, setup: JsonObject): JsonObject {
  const lists = ["bots", "against"]
    .filter((key) => key in setup)
    .map((key) => [key, mapBots(setup[key] ?? [], minimizeBot)]);
  return { job: kind, revision: getLatestRevision(), ...setup, ...Object.fromEntries(lists) };
}

/** Converts each bot in `value`: a bot, a list, a melee or a group. */
function mapBots(value: Json, convertBot: (bot: Json) => Json): Json {
  if (Array.isArray(value)) return value.map((item) => mapBots(item, convertBot));
  const { against } = asObject(value);
  if (against === undefined) return convertBot(value);
  return { ...asObject(value), against: mapBots(against, convertBot) };
}

export function minimizeBot(bot: Json): Json {
  return typeof bot === "string" ? bot : describeBot(bot).minimal;
}

/** Fills in `bot` from the presets and defaults of `revision`. */
function resolveBot(bot: Json, revision: Json): Json {
  const text = JSON.stringify({ job: "challenge", revision, bots: [bot], against: [{}] });
  return withJob(text, (job) => getValueAtPath(job.getResolvedJson(), ["bots", 0]));
}

/** A constant object, so that `describeBot` caches its result. */
const DEFAULT_BOT = {};

function getLatestRevision(): number {
  return describeBot(DEFAULT_BOT).revision;
}
