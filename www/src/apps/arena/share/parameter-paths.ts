/** Finds the paths of the bot parameters for which a figure can show a control. */

import { parseScriptParameters } from "#bindings";
import type { Knob } from "#types";
import {
  catchSetupError,
  runWithSetup,
  SetupError,
  wrapWasmErrors,
} from "../../../runtime/setup.ts";
import { formatPath, type Json, listObjects } from "../../../shared/json-path.ts";

/**
 * Returns the control kind of each such path. `setup` must be resolved. Rust determines the kinds.
 */
export function collectParameterKinds(setup: Json): Map<string, Knob["kind"]> {
  const candidatePaths = listObjects(setup)
    .filter(([path]) => path[0] === "bots")
    .flatMap(([path, object]) =>
      Object.entries(object)
        .filter(([, value]) => typeof value !== "object")
        .map(([key]) => formatPath(key === "kind" ? path : [...path, key])),
    );
  return runWithSetup(JSON.stringify(setup), (parsedSetup) => {
    const parameterKinds = new Map<string, Knob["kind"]>();
    for (const parameterPath of candidatePaths) {
      const descriptor = catchSetupError<Knob>(() =>
        wrapWasmErrors(() => parsedSetup.getParameter(parameterPath)),
      );
      if (descriptor instanceof SetupError) continue;
      // A part that is written as a number, such as a fixed power, also has that number as a field.
      if (
        descriptor.kind === "number" &&
        parameterKinds.get(parameterPath.replace(/\.\w+$/, "")) === "number"
      )
        continue;
      parameterKinds.set(parameterPath, descriptor.kind);
      if (descriptor.kind !== "code") continue;
      for (const { name } of parseScriptParameters(descriptor.value))
        parameterKinds.set(`${parameterPath}.${name}`, "number");
    }
    return parameterKinds;
  });
}
