/**
 * Parses the parts of `api.d.ts` that autocompletion needs. That file has one declaration per
 * line.
 */

import text from "../../../../sdk/javascript/api.d.ts?raw";

export interface ApiEntry {
  name: string;
  /** The text after the name: `: Type` or `(parameters): Type`. */
  signature: string;
  help: string;
}

/** The global functions and objects of every script. */
export const GLOBALS: ApiEntry[] = [];

/** Keyed by the name of an interface or of a global object. */
const typeDeclarations = new Map<string, { base: string | undefined; members: ApiEntry[] }>();

const BLOCK_PATTERN =
  /^(?:interface (\w+)(?: extends (\w+))?|declare const (\w+):) \{\n(.*?)^\}/gms;
const MEMBER_PATTERN = /\/\*\* ([^\n]*) \*\/\n +(\w+)\??([(:][^\n]*);/g;
const FUNCTION_PATTERN = /\/\*\* ([^\n]*) \*\/\ndeclare function (\w+)(\(.*?\): \w+);/gs;

function parseEntries(source: string, pattern: RegExp): ApiEntry[] {
  return [...source.matchAll(pattern)].map(([, help = "", name = "", signature = ""]) => ({
    name,
    // A multiline parameter list would not fit beside the name.
    signature: signature.replace(/\(\n.*\)/s, "(…)"),
    help,
  }));
}

GLOBALS.push(...parseEntries(text, FUNCTION_PATTERN));
for (const [, type, base, object, body = ""] of text.matchAll(BLOCK_PATTERN)) {
  const members = parseEntries(body, MEMBER_PATTERN);
  typeDeclarations.set(type ?? object ?? "", { base, members });
  const help = members.map(({ name }) => name).join(", ");
  if (object) GLOBALS.push({ name: object, signature: `: ${object}`, help });
}

/**
 * Returns the members of `type`, which is written as in the declarations: `Me`, `Enemy | null` or
 * `{ width: number }`.
 */
export function listTypeMembers(type: string): ApiEntry[] {
  if (type.startsWith("{")) {
    const members = [...type.matchAll(/(\w+)(: \w+)/g)];
    return members.map(([, name = "", signature = ""]) => ({ name, signature, help: "" }));
  }
  const declaration = typeDeclarations.get(type.replace(" | null", ""));
  return declaration ? [...declaration.members, ...listTypeMembers(declaration.base ?? "")] : [];
}

/** Returns the type of the first global or member named `name`. */
export function findDeclaredType(name: string): string | undefined {
  const entries = [...GLOBALS, ...[...typeDeclarations.values()].flatMap(({ members }) => members)];
  return entries.find((entry) => entry.name === name)?.signature.replace(/^: /, "");
}
