/** A JSON Schema validator and the engine agree at the boundaries of every parameter and shorthand. */

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { Schema } from "../../www/src/runtime/schema/param-type.ts";
import type { Json } from "../../www/src/shared/json-path.ts";
import { ROOT, type WavebreakModule } from "./fixtures.ts";

const { createBattle, SetupError }: WavebreakModule = await import(
  new URL("www/dist/wavebreak.js", ROOT).href
);

const SCHEMA: Schema = JSON.parse(readFileSync(new URL("www/generated/schema.json", ROOT), "utf8"));
const validate = new Ajv2020({ strict: false, validateFormats: false }).compile(SCHEMA);

/** Errors that involve several values or decode a skeleton, which the schema cannot express. */
const ENGINE_ONLY_ERRORS =
  /is greater than max|cells allowed|does not fit in a field|a skeleton starts with/;

/** Yields values on both sides of each limit of `node`, and one of every other JSON type. */
function* generateValues(node: Schema, visited: Set<string>): Generator<Json> {
  const { minimum, maximum, maxLength } = node as Schema & { maxLength?: number };
  const name = node.$ref?.replace("#/$defs/", "");
  const variants = (name ? SCHEMA.$defs?.[name] : node)?.anyOf ?? [];
  const [first = {}] = variants;
  yield* [null, true, "unknown", "", 99, -1, 0.5, { unknown: 1 }];
  if (minimum !== undefined && maximum !== undefined) {
    yield* [minimum, maximum].flatMap((limit) =>
      [-1, -0.01, 0, 0.01, 1].map((offset) => limit + offset),
    );
  }
  if (maxLength) yield* [maxLength, maxLength + 1].map((length) => " ".repeat(length));
  yield* node.oneOf?.map((choice) => choice.const ?? null) ?? [];
  if (node["x-shape"] === "optional") yield* generateValues(first, visited);
  if (first.items) {
    const { items, minItems = 0, maxItems = 0 } = first;
    const item = createValidItem(items);
    const createList = (length: number) => Array<Json>(Math.max(length, 0)).fill(item);
    yield* [minItems - 1, minItems, maxItems, maxItems + 1].map(createList);
    yield* [{ [maxItems]: item }, { first: item }, [{}]];
    for (const value of generateValues(items, visited)) yield [...createList(minItems - 1), value];
  }
  if (!name || visited.has(name)) return;
  visited.add(name);
  for (const variant of variants) {
    yield* (variant as { enum?: string[] }).enum ?? [];
    if (variant.minimum !== undefined) yield* generateValues(variant, visited);
    if (variant.properties) yield* generateObjects(variant, visited);
  }
}

/** Yields objects that each set one property of `object`. */
function* generateObjects(object: Schema, visited: Set<string>): Generator<Record<string, Json>> {
  const { kind, ...properties } = object.properties ?? {};
  const required = {
    ...(kind && { kind: kind.const ?? null }),
    ...(object.title === "SavedBot" && { revision: 1 }),
  };
  yield* ["setup.schema.json", 1].map(($schema) => ({ ...required, $schema }));
  for (const [key, property] of Object.entries(properties)) {
    for (const value of generateValues(property, visited)) yield { ...required, [key]: value };
  }
}

function createValidItem({ $ref }: Schema): Json {
  const [first] = SCHEMA.$defs?.[$ref?.replace("#/$defs/", "") ?? ""]?.anyOf ?? [];
  return first?.properties?.kind?.const ?? {};
}

/**
 * Returns the engine's validation error message for `setup`, or `undefined` if `setup` is valid.
 */
async function getValidationError(setup: Json): Promise<string | undefined> {
  try {
    (await createBattle(JSON.stringify(setup))).dispose();
    return undefined;
  } catch (error) {
    if (error instanceof SetupError) return error.message;
    throw error;
  }
}

test("the schema accepts a value exactly when the engine does", async () => {
  const visited = new Set<string>();
  const disagreements = [];
  const counts = { accepted: 0, rejected: 0 };
  for (const changes of generateObjects(SCHEMA, visited)) {
    const setup = { bots: ["walls", "walls"], ...changes };
    const validationError = await getValidationError(setup);
    if (validationError && ENGINE_ONLY_ERRORS.test(validationError)) continue;
    counts[validationError ? "rejected" : "accepted"]++;
    if (validate(setup) !== !validationError) {
      disagreements.push(
        `${JSON.stringify(changes).slice(0, 200)}: ${validationError?.split("\n")[0] ?? "accepted"}`,
      );
    }
  }
  expect(disagreements).toEqual([]);
  expect([...visited].toSorted()).toEqual(Object.keys(SCHEMA.$defs ?? {}).toSorted());
  expect(Math.min(counts.accepted, counts.rejected)).toBeGreaterThan(1000);
});

test("a power shorthand has the range of the power", () => {
  const isValid = (power: number) => validate({ bots: [{ gun: { power } }, "walls"] });
  expect([0, 0.1, 3, 99].map(isValid)).toEqual([false, true, true, false]);
});

test("the site publishes the schema that $schema refers to", () => {
  const published = readFileSync(new URL("www/dist/setup.schema.json", ROOT), "utf8");
  expect(JSON.parse(published)).toEqual(SCHEMA);
});
