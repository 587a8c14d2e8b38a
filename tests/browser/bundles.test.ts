/** Each wasm bundle has its own typed bindings, and the figure's has no arena-only export. */

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { ROOT } from "./fixtures.ts";

const resolvePath = (path: string) => fileURLToPath(new URL(path, ROOT));

/** Returns the exports of a wasm file, other than wasm-bindgen's own. */
function listWasmExports(path: string): string[] {
  const module = new WebAssembly.Module(readFileSync(resolvePath(path)));
  return WebAssembly.Module.exports(module)
    .map(({ name }) => name)
    .filter((name) => !name.startsWith("__wbindgen"));
}

test("a figure's wasm and JavaScript have no arena-only export", () => {
  const figureExports = listWasmExports("www/dist/wavebreak.wasm");
  const arenaOnlyExports = listWasmExports("www/generated/arena.wasm").filter(
    (name) => !figureExports.includes(name),
  );
  expect(arenaOnlyExports).toEqual(expect.arrayContaining(["timeline_renderSvg", "compareScores"]));
  const identifiers = new Set(
    readFileSync(resolvePath("www/dist/wavebreak.js"), "utf8").match(/\w+/g),
  );
  expect(identifiers.has("timeline_renderCanvas")).toBe(true);
  expect(arenaOnlyExports.filter((name) => identifiers.has(name))).toEqual([]);
});

test("the figure's TypeScript project rejects arena-only exports", () => {
  const projectPath = test.info().outputPath("tsconfig.json");
  const project = {
    extends: resolvePath("www/tsconfig.figure.json"),
    files: ["arena-battle.ts", "replay.ts"].map((name) => resolvePath(`www/src/runtime/${name}`)),
  };
  writeFileSync(projectPath, JSON.stringify(project));
  const { stdout } = spawnSync(resolvePath("node_modules/.bin/tsc"), ["--project", projectPath], {
    encoding: "utf8",
  });
  expect(stdout).toContain("Property 'renderSvg' does not exist on type 'Timeline'");
  expect(stdout).toContain("has no exported member 'ReplayRecorder'");
});

for (const bundle of ["figure", "arena", "lab"]) {
  test(`no export of the ${bundle} bundle is untyped`, () => {
    const declarations = readFileSync(resolvePath(`www/generated/${bundle}.d.ts`), "utf8");
    // `InitOutput` lists the raw wasm exports, which only the generated JavaScript calls.
    const code = declarations.replace(/\/\*.*?\*\/|export interface InitOutput \{.*?\n\}/gs, "");
    expect(code).toContain("): types.");
    expect(code.split("\n").filter((line) => /\b(any|Function)\b/.test(line))).toEqual([]);
  });
}
