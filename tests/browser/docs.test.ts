/** Every snippet in the README and in the embedding guide is executed by a test. */

import { readdirSync, readFileSync } from "node:fs";
import { expectPlaying, readSnippets, rewriteAssetUrls } from "./doc-snippets.ts";
import { expect, test } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";

test("each README snippet mounts a playing figure", async ({ page, site, openHostPage }) => {
  const snippets = readSnippets("README.md");
  expect(snippets).not.toEqual([]);
  for (const [, code] of snippets) {
    await openHostPage(rewriteAssetUrls(code, site));
    await expectPlaying(page);
  }
});

test("each snippet of the embedding guide has a unique heading and a test", () => {
  const testDirectory = new URL(".", import.meta.url);
  const testSources = readdirSync(testDirectory)
    .filter((name) => name.endsWith(".test.ts"))
    .map((name) => readFileSync(new URL(name, testDirectory), "utf8"));
  const testedHeadings = [...testSources.join("").matchAll(/\bgetSnippet\("(.+?)"\)/g)].map(
    ([, name]) => name,
  );
  const headings = readSnippets("docs/embedding.md").map(([heading]) => heading);
  expect(headings.sort()).toEqual([...new Set(testedHeadings)].sort());
});

test("the lab opens the example job in docs/lab.md", async ({ page, site }) => {
  const lab = new LabPageObject(page, site);
  await lab.openPage();
  await lab.clickButton("Open");
  await lab.dialog.getByRole("textbox").fill(readSnippets("docs/lab.md")[0]?.[1] ?? "");
  await lab.clickButton("Open", lab.dialog);
  await expect(lab.getGroup("Parameters")).toContainText("gun.power");
  await expect(lab.form).toContainText("sample.Fire");
});
