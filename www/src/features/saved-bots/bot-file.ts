/** The file format of exported bots, in which release 0.1.0 also fills `localStorage`. */

import { readBot, toBotObject } from "../../runtime/schema/schema-fields.ts";
import { catchSetupError, createSetupError, SetupError } from "../../runtime/setup.ts";
import { asList, asObject, type Json } from "../../shared/json-path.ts";
import type { Pairing, SavedBot } from "./saved-bot.ts";

const FORMAT_VERSION = 1;

export function serializeBotFile(bots: readonly SavedBot[]): string {
  return JSON.stringify({ wavebreak_bots: FORMAT_VERSION, bots }, null, 2);
}

/** Reads an export or a bot file of the CLI, and validates each bot. Throws a `SetupError`. */
export function parseBotFile(text: string): SavedBot[] {
  return decodeEntries(wrapSingleBot(parseJson(text))).map(validateEntry);
}

/** Checks only the envelope: a bot may be invalid or have no name. Throws a `SetupError`. */
export function decodeEntries(file: Json): SavedBot[] {
  const { wavebreak_bots: version, bots = null } = asObject(file);
  if (typeof version !== "number" || !Array.isArray(bots)) {
    throw createFileError("it contains no saved bots.");
  }
  if (version > FORMAT_VERSION) {
    throw createFileError(
      `its format version is ${version}, but this release reads only up to ${FORMAT_VERSION}.`,
      "Import it in a newer release of Wavebreak.",
    );
  }
  return bots.map(asObject).map(({ revision, bot = null, record = null, counted = null }) => ({
    revision: decodeAmount(revision),
    bot: toBotObject(bot),
    record: asList(record)
      .map(decodePairing)
      .filter(({ battles }) => battles > 0),
    counted: asList(counted).map(String),
  }));
}

export function hasName({ bot: { name } }: SavedBot): boolean {
  return typeof name === "string" && name.trim() !== "";
}

function decodePairing(value: Json): Pairing {
  const { opponent, battles, wins, losses, shares } = asObject(value);
  return {
    opponent: String(opponent),
    battles: decodeAmount(battles),
    wins: decodeAmount(wins),
    losses: decodeAmount(losses),
    shares: decodeAmount(shares),
  };
}

function decodeAmount(value: Json | undefined): number {
  return typeof value === "number" ? Math.max(value, 0) : 0;
}

function createFileError(cause: string, fix = "Choose a file that Export made."): SetupError {
  return createSetupError("the file", cause, fix);
}

function parseJson(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    throw createFileError("it is not JSON.");
  }
}

/** Converts a bot file of the CLI, which is one bot with its revision, to an export of that bot. */
function wrapSingleBot(file: Json): Json {
  const { revision, ...bot } = asObject(file);
  if (revision === undefined || "bots" in bot) return file;
  const namedBot = { ...bot, name: bot.name || `My ${bot.preset ?? "bot"}` };
  return { wavebreak_bots: FORMAT_VERSION, bots: [{ revision, bot: namedBot }] };
}

function validateEntry(saved: SavedBot, index: number): SavedBot {
  if (!hasName(saved)) throw createFileError(`its bot ${index + 1} has no name.`);
  const result = catchSetupError(() => readBot(saved.bot, saved.revision));
  if (!(result instanceof SetupError)) return { ...saved, bot: toBotObject(result.minimal) };
  const path = `${saved.bot.name}, ${result.place.replace("bots[0].", "")}`;
  throw createSetupError(path, result.cause, result.fix);
}
