/**
 * Autocompletion for the script API. There is no type checker: a value's type is inferred from its
 * parameter index in a hook, or else from its name, because `enemy` and `shot` keep their names
 * when destructured.
 */

import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { ScriptKind } from "../../runtime/script/script-kind.ts";
import { BULLET_GETTERS, HOOKS, listEventGetters, ROBOT_METHODS } from "./api-docs.ts";
import { type ApiEntry, findDeclaredType, GLOBALS, listTypeMembers } from "./declarations.ts";

type SyntaxNode = ReturnType<ReturnType<typeof syntaxTree>["resolveInner"]>;

/** The type of a hook's first parameter, for hooks in which it is not `State`. */
const FIRST_PARAMETER_TYPES: Record<string, string> = {
  onWave: "BrokenWave",
  onEnemyWave: "EndedWave",
  onPaint: "Graphics",
};
const TYPES_BY_VARIABLE_NAME: Record<string, string> = {
  state: "State",
  wave: "AimedWave",
  g: "Graphics",
};
const NON_CODE_NODE_NAMES = [
  "LineComment",
  "BlockComment",
  "String",
  "TemplateString",
  "RegExp",
  "Number",
];

const MATH_ENTRIES = [...Object.getOwnPropertyNames(Math), "toDegrees", "toRadians", "signum"].map(
  (name): ApiEntry => ({ name, signature: /^[a-z]/.test(name) ? "(…)" : ": number", help: "" }),
);

export function createApiCompletionSource(scriptKind: ScriptKind): CompletionSource {
  return (context) => {
    const { state, pos, explicit } = context;
    const node = syntaxTree(state).resolveInner(pos, -1);
    if (NON_CODE_NODE_NAMES.includes(node.name)) return null;
    const from = context.matchBefore(/\w*/)?.from ?? pos;
    const linePrefix = state.sliceDoc(state.doc.lineAt(from).from, from);
    const receiverMatch = linePrefix.match(/(\w+)(\[[^\]]*\]|\.at\([^)]*\)|\(\))?\??\.$/);
    if (!receiverMatch && (/[^.]\.$/.test(linePrefix) || (from === pos && !explicit))) return null;

    const listEntries = () => {
      if (receiverMatch)
        return listReceiverMembers(
          receiverMatch[1] ?? "",
          receiverMatch[2] !== undefined,
          findEnclosingHook(node, state),
        );
      if (/\bfunction\s+$/.test(linePrefix)) return HOOKS[scriptKind];
      if (scriptKind === "bot") return [...GLOBALS, ...ROBOT_METHODS];
      if (node.parent?.name === "PatternProperty") return listTypeMembers("State");
      const isSteer = scriptKind === "drive" && node.parent?.name === "Property";
      return isSteer ? listTypeMembers("Steer") : GLOBALS;
    };
    return { from, options: listEntries().map(createCompletion), validFor: /^\w*$/ };
  };
}

interface HookSignature {
  name: string;
  parameters: string[];
}

/** Returns the name and parameters of the top-level function that contains `node`. */
function findEnclosingHook(node: SyntaxNode, state: EditorState): HookSignature {
  let topLevelNode = node;
  while (topLevelNode.parent?.parent) topLevelNode = topLevelNode.parent;
  const signatureMatch = state
    .sliceDoc(topLevelNode.from, topLevelNode.to)
    .match(/^function\s+(\w+)\s*\(([^)]*)/);
  const parameters = (signatureMatch?.[2] ?? "").replaceAll(/\{[^}]*\}/g, "").split(",");
  return {
    name: signatureMatch?.[1] ?? "",
    parameters: parameters.map((parameter) => parameter.match(/\w+/)?.[0] ?? ""),
  };
}

/**
 * Returns the completions after `name` and a dot. `isElementAccess` means that an index or a call
 * precedes the dot.
 */
function listReceiverMembers(
  name: string,
  isElementAccess: boolean,
  hook: HookSignature,
): ApiEntry[] {
  if (name === "Math") return MATH_ENTRIES;
  if (/^get(Hit)?Bullet$/.test(name)) return BULLET_GETTERS;
  const parameterIndex = hook.parameters.indexOf(name);
  const eventEntries = parameterIndex === 0 ? listEventGetters(hook.name) : [];
  if (eventEntries.length > 0) return eventEntries;
  const isHook = Object.values(HOOKS).some((hookEntries) =>
    hookEntries.some((entry) => entry.name === hook.name),
  );
  if (isHook && parameterIndex >= 0)
    return listTypeMembers((parameterIndex === 0 && FIRST_PARAMETER_TYPES[hook.name]) || "State");
  const type = Object.hasOwn(TYPES_BY_VARIABLE_NAME, name)
    ? TYPES_BY_VARIABLE_NAME[name]
    : findDeclaredType(name);
  return listTypeMembers((isElementAccess ? type?.replace("[]", "") : type) ?? "");
}

function createCompletion({ name, signature, help }: ApiEntry): Completion {
  const detail = signature.startsWith("(") ? signature.replaceAll(/: \w+/g, "") : signature;
  return { label: name, detail, info: help || undefined, boost: 1 };
}
