/** The default labels of a figure's controls. */

import { formatKeyLabel } from "../shared/format.ts";
import { getBotIndex, parsePath } from "../shared/json-path.ts";

/**
 * Returns a label for each of `paths`, distinct for distinct paths.
 *
 * A label is the last key of its path. Equal labels are qualified by the first key at which their
 * paths differ, as in "Gun bins" and "Drive bins". If `paths` span several bots, each label starts
 * with its bot's letter from `bots`.
 */
export function createControlLabels(
  paths: readonly string[],
  bots: readonly { letter: string }[],
): string[] {
  const entries = paths.map((path) => {
    const letter = bots[getBotIndex(path)]?.letter;
    const keys: string[] = [];
    for (const key of parsePath(path))
      keys.push(typeof key === "number" ? `${keys.pop()} ${key + 1}` : key);
    return { letter, name: keys.pop() ?? "", keys };
  });
  const hasSeveralBots = new Set(entries.flatMap(({ letter }) => letter ?? [])).size > 1;
  return entries.map(({ letter, name, keys }) => {
    let sameNameEntries = entries.filter(
      (other) => other.letter === letter && other.name.toLowerCase() === name.toLowerCase(),
    );
    const qualifiers = keys.filter((key, depth) => {
      const previousCount = sameNameEntries.length;
      sameNameEntries = sameNameEntries.filter((other) => other.keys[depth] === key);
      return sameNameEntries.length < previousCount;
    });
    const label = formatKeyLabel([...qualifiers, name].join(" "));
    return letter && hasSeveralBots ? `${letter}: ${label}` : label;
  });
}
