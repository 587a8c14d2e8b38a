/** Checks that bundling the guest's modules exposes none of their names to a script. */

import { readFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";
import { expect, test } from "@playwright/test";
import { ROOT } from "./fixtures.ts";

test("the guest bundle evaluates to its exports and declares only the script API", () => {
  const code = readFileSync(new URL("sdk/javascript/generated/guest.js", ROOT), "utf8");
  const context = createContext();
  const guestExports = runInContext(code, context);
  expect(Object.keys(guestExports).sort()).toEqual([
    "dispatchRequest",
    "numberBuffer",
    "textBuffer",
  ]);
  expect(Object.keys(context).sort()).toEqual([
    "Double",
    "Rules",
    "System",
    "Utils",
    "console",
    "log",
    "out",
    "param",
  ]);
  // A top-level `let` or `const` would be visible without being a property of the global object.
  expect(runInContext("typeof readOffset", context)).toBe("undefined");
});
