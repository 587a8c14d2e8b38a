/** Looks up in the schema which kind of script a path holds. */

import { formatPath, type Path } from "../../shared/json-path.ts";
import { SCRIPT_KIND_LABELS, type ScriptKind } from "../script/script-kind.ts";
import { getParamType, listSchemaFields, type Schema, SETUP_SCHEMA } from "./param-type.ts";

/**
 * Returns the kind of the script at `path`, which starts at `bots`: the family of the innermost
 * part that contains it, or `bot` outside any part. Returns `undefined` if `path` holds no script.
 */
export function findScriptKind(path: Path): ScriptKind | undefined {
  const family = findInFields(listSchemaFields(SETUP_SCHEMA), path, "bot");
  return family && family in SCRIPT_KIND_LABELS ? (family as ScriptKind) : undefined;
}

/** Like `findScriptKind`, for a `path` that is known to hold a script. */
export function getScriptKind(path: Path): ScriptKind {
  const kind = findScriptKind(path);
  if (!kind) throw new Error(`expected the path of a script, got ${formatPath(path)}`);
  return kind;
}

function findInFields(
  fields: readonly { key: string; schema: Schema }[],
  [key, ...rest]: Path,
  family: string,
): string | undefined {
  return fields
    .values()
    .filter((field) => field.key === key)
    .map(({ schema }) => findFamily(schema, rest, family))
    .find(Boolean);
}

function findFamily(schema: Schema, path: Path, family: string): string | undefined {
  const paramType = getParamType(schema);
  switch (paramType.type) {
    case "code":
      return path.length === 0 ? family : undefined;
    case "optional":
      return findFamily(paramType.inner, path, family);
    case "list":
      return findFamily(paramType.item, path.slice(1), family);
    case "record":
      return findInFields(paramType.fields, path, family);
    case "part": {
      const fields = paramType.kinds.flatMap((kind) => kind.fields);
      return findInFields(fields, path, paramType.family);
    }
    default:
      return undefined;
  }
}
