/** The editor's completions match the interpreter, the schema and the manual. */

import { getScriptKind } from "../../www/src/runtime/schema/script-path.ts";
import type { Path } from "../../www/src/shared/json-path.ts";
import "./built-sandbox.ts";
import { readFileSync } from "node:fs";
import { measureBattle } from "../../www/src/apps/learn/lesson.ts";
import {
  BULLET_GETTERS,
  HOOKS,
  listEventGetters,
  ROBOT_METHODS,
} from "../../www/src/features/editor/api-docs.ts";
import type { Schema } from "../../www/src/runtime/schema/param-type.ts";
import { TEMPLATES } from "../../www/src/ui/controls/script-templates.ts";
import { expect, ROOT, test } from "./fixtures.ts";

const readRepositoryFile = (path: string) => readFileSync(new URL(path, ROOT), "utf8");
const MANUAL = readRepositoryFile("docs/scripting.md");
const listNames = (entries: { name: string }[]) => entries.map(({ name }) => name);

/**
 * Returns the error message that disabled the whole-bot `script`, in a melee that triggers most
 * event types.
 */
function getScriptErrorMessage(script: string): Promise<string | undefined> {
  const setup = { bots: [{ script }, "rammer", "spinner", "crazy"], rounds: 3 } as const;
  return measureBattle(JSON.stringify(setup), (battle) => battle.faults()[0]?.[0]?.message);
}

test("the manual contains every template", () => {
  for (const template of Object.values(TEMPLATES).flat()) expect(MANUAL).toContain(template);
});

test("the completions for Robocode's methods equal a bot's globals, except for the no-op color setters", async () => {
  const script = `const offered = ${JSON.stringify(listNames(ROBOT_METHODS))};
    const real = Object.keys(globalThis).filter((name) => /^([gs]et[A-Z]|scan$)/.test(name) && !/Color/.test(name));
    const mismatches = [...offered, ...real].filter((name) => !offered.includes(name) || !real.includes(name));
    throw new Error("Differing: [" + mismatches + "]");`;
  expect(await getScriptErrorMessage(script)).toBe("Error: Differing: []");
});

test("the hook completions match the manual, and events implement every getter completion", async () => {
  const completionNames = new Set(
    listNames(Object.values(HOOKS).flat()).filter((name) => name.startsWith("on")),
  );
  expect(completionNames).toEqual(new Set(MANUAL.match(/(?<=`)on[A-Z]\w+/g)));

  const handlers = listNames(HOOKS.bot)
    .filter((name) => listEventGetters(name).length > 0)
    .map(
      (name) => `function ${name}(e) {
        for (const getter of ${JSON.stringify(listNames(listEventGetters(name)))}) e[getter]();
        if (e.getBullet) for (const getter of ${JSON.stringify(listNames(BULLET_GETTERS))}) e.getBullet()[getter]();
        seen.add("${name}");
      }`,
    );
  const script = `const seen = new Set(); ${handlers.join("\n")}
    function onTurn() {
      if (seen.size >= 10) throw new Error("Ten kinds of event");
      setAhead(99); setTurnRight(1); setTurnGunRight(7); setFire(0.5);
    }`;
  expect(await getScriptErrorMessage(script)).toBe("Error: Ten kinds of event");
});

test("the script kind is derived correctly from every schema path that accepts a script", () => {
  const { $defs = {} }: Schema = JSON.parse(readRepositoryFile("www/generated/schema.json"));
  const visitedFamilies = new Set<string>();
  const visitNode = (node: Schema, path: Path, ancestorNames: string[]): void => {
    const name = node.$ref?.replace("#/$defs/", "");
    if (name && ancestorNames.filter((ancestorName) => ancestorName === name).length < 2)
      visitNode($defs[name] ?? {}, path, [...ancestorNames, name]);
    if (node["x-shape"] === "code") {
      const family = ancestorNames.at(-1) === "Entrant" ? "bot" : ancestorNames.at(-1);
      if (getScriptKind(path) !== family)
        throw new Error(`expected the script kind ${family} at ${path}`);
      visitedFamilies.add(family);
    }
    for (const child of node.anyOf ?? []) visitNode(child, path, ancestorNames);
    if (node.items) visitNode(node.items, [...path, 0], ancestorNames);
    for (const [key, child] of Object.entries(node.properties ?? {}))
      visitNode(child, [...path, key], ancestorNames);
  };
  visitNode({ $ref: "#/$defs/Entrant" }, ["bots", 0], []);
  expect(visitedFamilies).toEqual(new Set(Object.keys(TEMPLATES)));
});
