/** The page and Rust's `ParameterPath` have one path syntax. Rust's tests read the same cases. */

import { readFileSync } from "node:fs";
import { formatPath, type Path, parsePath } from "../../www/src/shared/json-path.ts";
import { expect, ROOT, test } from "./fixtures.ts";

const CASES: [string, Path][] = JSON.parse(
  readFileSync(new URL("tests/parameter-paths.json", ROOT), "utf8"),
);

test("paths are parsed and formatted in the pinned syntax", () => {
  expect(CASES.map(([text, path]) => [formatPath(path), parsePath(text)])).toEqual(CASES);
});
