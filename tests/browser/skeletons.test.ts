/** If a bot has several trees, a skeleton is applied to the tree whose button was clicked. */

import { formatPath, listObjects, type Path } from "../../www/src/shared/json-path.ts";
import type { ArenaPageObject } from "./arena.ts";
import { expect, test } from "./fixtures.ts";

const APPLY_BUTTON_LABEL = "Start the battle with this skeleton";
const store = { kind: "tree", split_at: 4 };
const tree = { kind: "guess-factor", store };
const createDanger = (kind: string, overrides = {}) => ({
  kind,
  model: { store },
  above_hit_rate: 0,
  ...overrides,
});
const createSurfer = (...dangers: object[]) => ({ drive: { kind: "surfing", dangers } });
const createChainedBot = (when: object) => ({
  chain: [{ when, gun: { targeter: tree } }],
  gun: { targeter: tree },
});

/** Returns the paths of the stores that have a skeleton. */
async function listSkeletonPaths(arena: ArenaPageObject): Promise<string[]> {
  await arena.clickButton("Share");
  const setup = JSON.parse(await arena.downloadText("Setup file"));
  await arena.clickButton("Close");
  // The minimized setup overrides one list item with an index key such as "1".
  const formatIndexedPath = (path: Path) => formatPath(path).replaceAll(/\.(\d+)/g, "[$1]");
  return listObjects(setup.bots[0]).flatMap(([path, object]) =>
    object.skeleton ? [formatIndexedPath(path)] : [],
  );
}

async function applySkeleton(
  arena: ArenaPageObject,
  bot: object,
  tabName: string,
  buttonIndex: number,
): Promise<void> {
  await arena.openSetup(JSON.stringify({ bots: [{ preset: "tree", ...bot }, "circular"] }), 3, 100);
  const inspector = await arena.openInspector("A", tabName);
  await arena.getButton(APPLY_BUTTON_LABEL, inspector).nth(buttonIndex).click();
}

const CASES: [name: string, bot: object, tab: string, buttonIndex: number, expectedPath: string][] =
  [
    [
      "an active chain entry",
      createChainedBot({ kind: "distance", max: 1200 }),
      "Tree",
      0,
      "chain[0].gun.targeter.store",
    ],
    [
      "the inactive default gun",
      createChainedBot({ kind: "distance", max: 1200 }),
      "Tree",
      1,
      "gun.targeter.store",
    ],
    [
      "an inactive chain entry",
      createChainedBot({ kind: "distance", max: 40 }),
      "Tree",
      1,
      "chain[0].gun.targeter.store",
    ],
    [
      "a nested array, where a tie selects the first member",
      {
        gun: {
          targeter: {
            kind: "array",
            targeters: [{ kind: "array", targeters: [tree, tree] }, tree],
          },
        },
      },
      "Tree",
      0,
      "gun.targeter.targeters[0].targeters[0].store",
    ],
    [
      "a drive's second danger estimator",
      createSurfer(createDanger("bullets"), createDanger("bullets")),
      "Danger tree",
      1,
      "drive.dangers[1].model.store",
    ],
    [
      "a tree that follows a tree with no panel",
      createSurfer(createDanger("flattener", { weight: 0 }), createDanger("bullets")),
      "Danger tree",
      0,
      "drive.dangers[1].model.store",
    ],
    [
      "a tree that follows an identical tree with no panel",
      createSurfer(createDanger("bullets", { weight: 0 }), createDanger("bullets")),
      "Danger tree",
      0,
      "drive.dangers[1].model.store",
    ],
  ];

for (const [name, bot, tabName, buttonIndex, expectedPath] of CASES) {
  test(`the skeleton is applied to ${name}`, async ({ arena }) => {
    await applySkeleton(arena, bot, tabName, buttonIndex);
    expect(await listSkeletonPaths(arena)).toEqual([expectedPath]);
  });
}
