/**
 * Random setups generated from the schema, including boundary values, run without a panic or a NaN,
 * and have identical results in wasm and natively. `WAVEBREAK_DRAWS` sets the number of setups.
 */

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { getCliResults, ROOT, type WavebreakModule } from "./fixtures.ts";

const { createBattle, SetupError }: WavebreakModule = await import(
  new URL("www/dist/wavebreak.js", ROOT).href
);
const schema = JSON.parse(readFileSync(new URL("www/generated/schema.json", ROOT), "utf8"));
const SETUP_COUNT = Number(process.env.WAVEBREAK_DRAWS ?? 100);

/** Keys whose values are free text, or have constraints that the schema does not express. */
const EXCLUDED_KEYS = [
  "kind",
  "revision",
  "bots",
  "rounds",
  "preset",
  "name",
  "color",
  "start",
  "skeleton",
  "script",
];
const MAX_DEPTH = 5;

interface SchemaNode extends Partial<Record<"$ref" | "x-shape" | "title" | "const", string>> {
  properties?: Record<string, SchemaNode>;
  anyOf?: SchemaNode[];
  oneOf?: SchemaNode[];
  items?: SchemaNode;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
}

class SeededRng {
  constructor(private state: number) {}

  nextFloat(): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return this.state / 2 ** 32;
  }

  pickItem<T>(items: readonly T[]): T {
    return items[Math.floor(this.nextFloat() * items.length)] as T;
  }

  generateNumber(min: unknown, max: unknown): number {
    return Number(min) + (Number(max) - Number(min)) * this.pickItem([0, 1, this.nextFloat()]);
  }

  generateRecord(node: SchemaNode, depth: number): Record<string, unknown> {
    const keys = Object.entries(node.properties ?? {}).filter(
      ([key]) =>
        !EXCLUDED_KEYS.includes(key) &&
        depth < MAX_DEPTH &&
        this.nextFloat() < (depth < 2 ? 0.8 : 0.4),
    );
    return Object.fromEntries(
      keys.map(([key, property]) => [key, this.generateValue(property, depth + 1)]),
    );
  }

  generateValue(nodeOrReference: SchemaNode, depth: number): unknown {
    const node: SchemaNode = nodeOrReference.$ref
      ? schema.$defs[nodeOrReference.$ref.slice("#/$defs/".length)]
      : nodeOrReference;
    const firstVariant = node.anyOf?.[0] as SchemaNode;
    switch (node["x-shape"]) {
      case "number":
        return this.generateNumber(node.minimum, node.maximum);
      case "integer":
        return Math.round(this.generateNumber(node.minimum, node.maximum));
      case "flag":
        return this.nextFloat() < 0.5;
      case "choice":
        return this.pickItem(node.oneOf ?? []).const;
      case "optional":
        return this.nextFloat() < 0.3 ? null : this.generateValue(firstVariant, depth);
      case "list": {
        const length = Math.min(
          this.generateNumber(firstVariant.minItems, firstVariant.maxItems),
          Math.max(3, Number(firstVariant.minItems)),
        );
        return Array.from({ length }, () =>
          this.generateValue(firstVariant.items as SchemaNode, depth),
        );
      }
      case "record":
        return this.generateRecord(firstVariant, depth);
      default: {
        const kind = this.pickItem(
          (node.anyOf ?? []).filter(({ title }) => title && title !== "script"),
        );
        return { kind: kind.title, ...this.generateRecord(kind, depth) };
      }
    }
  }
}

/** Generates setups until one is valid, because parts may reject a combination of parameters. */
async function generateValidSetup(rng: SeededRng) {
  for (;;) {
    const bots = Array.from({ length: rng.pickItem([2, 2, 2, 4]) }, () =>
      rng.generateRecord(schema.$defs.Entrant.anyOf[0], 0),
    );
    const setup = {
      ...rng.generateRecord(schema, 0),
      bots,
      rounds: 2,
      inactivity_time: rng.pickItem([0, 450]),
    };
    const battle = await createBattle(setup).catch((error) => {
      if (!(error instanceof SetupError)) throw error;
    });
    if (battle) return { setup, battle };
  }
}

test("random setups produce finite values, and identical results in wasm and natively", async () => {
  test.setTimeout(SETUP_COUNT * 10_000);
  for (let setupNumber = 1; setupNumber <= SETUP_COUNT; setupNumber++) {
    const { setup, battle } = await generateValidSetup(
      new SeededRng(Math.imul(setupNumber, 0x9e37_79b9) >>> 0),
    );
    const description = `setup ${setupNumber}: ${JSON.stringify(setup)}`;
    while (!battle.isOver()) {
      battle.step(331);
      for (const botIndex of setup.bots.keys()) {
        const checkValue = (key: string, value: unknown) => {
          const isInvalid =
            typeof value === "number"
              ? !Number.isFinite(value)
              : key === "level" && value === "error";
          if (isInvalid)
            expect
              .soft(`${key}: ${value}`, `bot ${botIndex} of ${description}`)
              .toBe("a finite number or a non-error log level");
          return value;
        };
        JSON.stringify(battle.inspect(botIndex), checkValue);
      }
    }
    expect.soft(battle.results(), description).toEqual(getCliResults(setup));
    battle.dispose();
  }
});
