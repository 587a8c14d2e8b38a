/** Converts TypeScript to JavaScript with the same line numbers. JavaScript input is unchanged. */

import { transform } from "sucrase";
import State from "sucrase/dist/esm/parser/tokenizer/state.js";

/**
 * The maximum number of characters that the parser may reread. Each level of nested brackets can
 * double the count.
 */
const MAX_BACKTRACKED_CHARS = 500_000;

let backtrackedCharCount = 0;
const originalRestoreFromSnapshot = State.prototype.restoreFromSnapshot;
State.prototype.restoreFromSnapshot = function (snapshot) {
  backtrackedCharCount += 1 + this.pos - snapshot.pos;
  if (backtrackedCharCount > MAX_BACKTRACKED_CHARS) throw new RangeError("too much backtracking");
  originalRestoreFromSnapshot.call(this, snapshot);
};

/** Throws a `SyntaxError` with `loc.line`, or another error if the source is nested too deeply. */
export function stripTypes(source: string): string {
  backtrackedCharCount = 0;
  return transform(source, {
    transforms: ["typescript"],
    disableESTransforms: true,
    keepUnusedImports: true,
  }).code;
}
