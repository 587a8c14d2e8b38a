/** Paths into a setup, and immutable updates by path. */

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** Object keys and array indexes, from the root of the setup. */
export type Path = readonly (string | number)[];

/** Formats `path` as Rust's `ParameterPath` does: `bots[1].drive.distance`. */
export function formatPath(path: Path): string {
  const segments = path.map((segment) =>
    typeof segment === "number" ? `[${segment}]` : `.${segment}`,
  );
  return segments.join("").replace(/^\./, "");
}

/** The inverse of `formatPath`. Like Rust, it also accepts `bots.1` for `bots[1]`. */
export function parsePath(text: string): Path {
  return text.match(/[^.[\]]+/g)?.map((key) => (/^\d+$/.test(key) ? Number(key) : key)) ?? [];
}

/** Returns the index of the bot that contains the path `text`, or `NaN` if no bot does. */
export function getBotIndex(text: string): number {
  const [rootKey, index] = parsePath(text);
  return Number(rootKey === "bots" ? index : undefined);
}

export function getValueAtPath(root: Json, path: Path): Json {
  return path.reduce<Json>(
    (value, segment) =>
      (typeof segment === "number" ? asList(value)[segment] : asObject(value)[segment]) ?? null,
    root,
  );
}

export function withValueAtPath(root: Json, [segment, ...remainingPath]: Path, value: Json): Json {
  if (segment === undefined) return value;
  const updatedChild = withValueAtPath(getValueAtPath(root, [segment]), remainingPath, value);
  return typeof segment === "number"
    ? asList(root).with(segment, updatedChild)
    : { ...asObject(root), [segment]: updatedChild };
}

/** Returns every object in `root` with its path, including `root` itself, in pre-order. */
export function listObjects(root: Json, path: Path = []): [Path, JsonObject][] {
  if (Array.isArray(root))
    return root.flatMap((item, index) => listObjects(item, [...path, index]));
  if (typeof root !== "object" || root === null) return [];
  const descendants = Object.entries(root).flatMap(([key, value]) =>
    listObjects(value, [...path, key]),
  );
  return [[path, root], ...descendants];
}

/** Returns the kinds of the parts in `root`, in pre-order. */
export function listPartKinds(root: Json, kinds: string[] = []): string[] {
  if (typeof root !== "object" || root === null) return kinds;
  if (!Array.isArray(root) && typeof root.kind === "string") kinds.push(root.kind);
  for (const child of Object.values(root)) listPartKinds(child, kinds);
  return kinds;
}

export function asList(value: Json): Json[] {
  return Array.isArray(value) ? value : [];
}

export function asObject(value: Json): JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value : {};
}
