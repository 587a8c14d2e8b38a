/** Describes a stored version of a job by its bots and its differences from the current job. */

import { toBotObject } from "../../../runtime/schema/schema-fields.ts";
import { formatCount, formatKeyLabel } from "../../../shared/format.ts";
import { asList, asObject, type Json, type JsonObject } from "../../../shared/json-path.ts";
import type { Version } from "../../../shared/storage/tab-document.ts";
import type { JobDraft } from "../state/draft.ts";
import { parseSavedText } from "../state/saved-jobs.ts";

const MAX_LISTED_COUNT = 3;
const MAX_VALUE_LENGTH = 30;

/** An element of one of a job's lists. `text` is the JSON of `value`. */
interface JobListItem {
  name: string;
  text: string;
  value: Json;
}

interface ParsedJob {
  bots: JobListItem[];
  against: JobListItem[];
  parameters: JobListItem[];
  settings: JsonObject;
}

/** Caches parsed jobs, because parsing a long bot list on every render would be slow. */
const parsedJobs = new WeakMap<Version | JobDraft, { text: string; job: ParsedJob }>();

/** Returns a text such as "12 bots (Ann, Bob, Cy, …); without Di; Battles 4". */
export function summarizeVersion(version: Version, draft: JobDraft): string {
  const [job, current] = [getParsedJob(version), getParsedJob(draft)];
  const names = job.bots.length > 0 ? ` (${joinNames(job.bots)})` : "";
  const differences = [
    ...listValueChanges(job.settings, current.settings, []).map(formatSettingLabel),
    ...listItemChanges(job.bots, current.bots, "with", "without"),
    ...listItemChanges(job.against, current.against, "against", "not against"),
    ...listItemChanges(job.parameters, current.parameters, "varies", "does not vary"),
  ];
  return [formatCount(job.bots.length, "bot") + names, ...truncateList(differences)].join("; ");
}

function getParsedJob(source: Version | JobDraft): ParsedJob {
  const cached = parsedJobs.get(source);
  if (cached?.text === source.text) return cached.job;
  const json = parseSavedText(source.text) ?? {};
  const { job: _job, revision: _revision, bots, against, parameters, ...settings } = json;
  const parseItems = (list: Json = null) =>
    asList(list).map((value) => ({ name: getItemName(value), text: JSON.stringify(value), value }));
  const job = {
    bots: parseItems(bots),
    against: parseItems(against),
    parameters: parseItems(parameters),
    settings,
  };
  parsedJobs.set(source, { text: source.text, job });
  return job;
}

/** Reads only the JSON, because a stored version may be invalid in this release. */
function getItemName(item: Json): string {
  if (Array.isArray(item)) return item.map(getItemName).join(" + ");
  const { name, preset, group, robot, path } = toBotObject(item);
  return String(name || preset || group || robot || path || "custom");
}

/** An added and a removed item of the same name are reported as one modified item. */
function listItemChanges(
  items: JobListItem[],
  currentItems: JobListItem[],
  addedLabel: string,
  removedLabel: string,
): string[] {
  const added: JobListItem[] = [];
  const removed = subtractItems(currentItems, items);
  const changes: string[] = [];
  for (const item of subtractItems(items, currentItems)) {
    const index = removed.findIndex(({ name }) => name === item.name);
    const [currentItem] = index < 0 ? [] : removed.splice(index, 1);
    if (currentItem) {
      const values = listValueChanges(toBotObject(item.value), toBotObject(currentItem.value), []);
      changes.push(`${item.name}: ${truncateList(values).join(", ") || "changed"}`);
    } else {
      added.push(item);
    }
  }
  if (added.length > 0) changes.push(`${addedLabel} ${joinNames(added)}`);
  if (removed.length > 0) changes.push(`${removedLabel} ${joinNames(removed)}`);
  const isReordered = items.some(({ text }, index) => text !== currentItems[index]?.text);
  return changes.length === 0 && isReordered ? ["reordered"] : changes;
}

/** Returns the multiset difference of `items` and `subtractedItems`. */
function subtractItems(items: JobListItem[], subtractedItems: JobListItem[]): JobListItem[] {
  const unmatchedItems = Map.groupBy(subtractedItems, ({ text }) => text);
  return items.filter(({ text }) => !unmatchedItems.get(text)?.pop());
}

/** Returns "PATH VALUE" for each leaf that differs. An absent `value` is the default. */
function listValueChanges(
  value: Json | undefined,
  currentValue: Json | undefined,
  path: string[],
): string[] {
  if (JSON.stringify(value) === JSON.stringify(currentValue)) return [];
  const node = value === undefined ? currentValue : value;
  if (typeof node !== "object" || node === null) {
    return [`${path.join(".")} ${formatValue(value, currentValue)}`];
  }
  const [children, currentChildren] = [getChildren(value), getChildren(currentValue)];
  return Object.keys({ ...currentChildren, ...children }).flatMap((key) =>
    listValueChanges(children[key], currentChildren[key], [...path, key]),
  );
}

function getChildren(value: Json = null): JsonObject {
  return Array.isArray(value) ? Object.fromEntries(value.entries()) : asObject(value);
}

/** A script is represented by its first line that `currentValue` lacks. */
function formatValue(value: Json | undefined, currentValue: Json | undefined): string {
  if (value === undefined) return "default";
  if (typeof value === "boolean") return value ? "on" : "off";
  const currentLines = new Set(String(currentValue).split("\n"));
  const lines = String(value).split("\n");
  const line = lines.find((line) => line.trim() && !currentLines.has(line))?.trim() ?? "changed";
  return line.length > MAX_VALUE_LENGTH ? `${line.slice(0, MAX_VALUE_LENGTH)}…` : line;
}

/** Converts "field.width 800" to "Field width 800". */
function formatSettingLabel(change: string): string {
  return change.replace(/^\S+/, (path) => formatKeyLabel(path.replaceAll(".", " ")));
}

function joinNames(items: JobListItem[]): string {
  return truncateList(items.map(({ name }) => name)).join(", ");
}

function truncateList(texts: string[]): string[] {
  return texts.length > MAX_LISTED_COUNT ? [...texts.slice(0, MAX_LISTED_COUNT), "…"] : texts;
}
