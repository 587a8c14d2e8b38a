/** A figure's controls have distinct labels, and every slider can return to its initial value. */

import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";

const createFigureMarkup = (site: string, setup: object, sliders: unknown[]) =>
  `<script type="module" src="${site}wavebreak.js"></script>
  <div data-wavebreak='${JSON.stringify(setup)}' data-options='${JSON.stringify({ sliders, autoplay: false })}'></div>`;

/** Presses each key, and checks the value that `slider` then announces. */
async function expectKeyValues(slider: Locator, cases: [key: string, value: number][]) {
  for (const [key, value] of cases) {
    await slider.press(key);
    await expect.poll(() => readValue(slider), key).toBe(value);
  }
}

async function readValue(slider: Locator): Promise<number> {
  return Number.parseFloat((await slider.getAttribute("aria-valuetext")) ?? "");
}

/** Drags `slider` over its whole width, and returns each value that it takes. */
async function collectDraggedValues(page: Page, slider: Locator): Promise<number[]> {
  const box = await slider.boundingBox();
  if (!box) throw new Error("The slider is not visible.");
  const values = new Set<number>();
  await page.mouse.move(box.x + 1, box.y + box.height / 2);
  await page.mouse.down();
  for (let offset = 1; offset < box.width; offset += 5) {
    await page.mouse.move(box.x + offset, box.y + box.height / 2);
    values.add(await readValue(slider));
  }
  await page.mouse.up();
  return [...values];
}

test("default labels name the part at which paths differ", async ({ page, site, openHostPage }) => {
  const setup = { bots: ["basic-surfer", "segmented"] };
  const cases: [paths: string[], labels: string[]][] = [
    [
      [
        "bots[0].gun.targeter.bins",
        "bots[0].drive.dangers[0].model.bins",
        "bots[0].drive.distance",
      ],
      ["Gun bins", "Drive bins", "Distance"],
    ],
    [
      ["bots[1].gun.targeter.store.axes[0].slices", "bots[1].gun.targeter.store.axes[1].slices"],
      ["Axes 1 slices", "Axes 2 slices"],
    ],
    [
      ["bots[0].gun.targeter.bins", "bots[1].gun.targeter.bins", "rounds"],
      ["A: Bins", "B: Bins", "Rounds"],
    ],
  ];
  for (const [paths, labels] of cases) {
    await openHostPage(createFigureMarkup(site, setup, paths));
    await expect(page.locator(".sliders span")).toHaveText(labels);
  }
});

test("a figure's slider stops at its initial value", async ({ page, site, openHostPage }) => {
  const bot = { drive: { kind: "random-orbit", distance: 425 }, gun: { power: 1.955 } };
  await openHostPage(
    createFigureMarkup(site, { bots: [bot, "walls"], rounds: 5 }, [
      { place: "bots[0].drive.distance", min: 200, max: 600, step: 100 },
      "bots[0].gun.power",
      { place: "rounds", min: 10, max: 30, step: 10 },
    ]),
  );
  const distance = page.getByRole("slider", { name: "Distance" });
  await expect(distance).toHaveValue("425");
  await expectKeyValues(distance, [
    ["ArrowRight", 500],
    ["ArrowLeft", 425],
    ["ArrowLeft", 400],
    ["ArrowUp", 425],
    ["End", 600],
  ]);
  expect(await collectDraggedValues(page, distance)).toEqual([200, 300, 400, 425, 500, 600]);
  await expectKeyValues(page.getByRole("slider", { name: "Power" }), [
    ["ArrowRight", 1.96],
    ["ArrowLeft", 1.955],
  ]);
  await expectKeyValues(page.getByRole("slider", { name: "Rounds" }), [
    ["ArrowRight", 10],
    ["ArrowRight", 20],
    ["Home", 5],
  ]);
});

test("the arena's sliders stop at a value between two steps", async ({ arena, page }) => {
  const source = `const LEAD = param(0.333, { min: -1, max: 1 });\nfunction aim() { return LEAD; }`;
  const drive = { kind: "random-orbit", distance: 425 } as const;
  const gun = { targeter: { kind: "script", source } } as const;
  await arena.openSetup({ bots: [{ drive, gun }, "walls"], rounds: 11 });
  await expectKeyValues(arena.getControl("bots[0].drive.distance").getByRole("slider"), [
    ["ArrowRight", 430],
    ["ArrowLeft", 425],
    ["ArrowLeft", 420],
    ["ArrowRight", 425],
  ]);
  await expectKeyValues(page.getByRole("slider", { name: "LEAD" }), [
    ["ArrowLeft", 0.33],
    ["ArrowRight", 0.333],
    ["ArrowRight", 0.34],
  ]);
  // The steps of this slider grow with its value.
  await arena.clickButton("Rules");
  await expectKeyValues(page.getByRole("slider", { name: "Rounds" }), [
    ["ArrowRight", 12],
    ["ArrowLeft", 11],
    ["ArrowLeft", 10],
  ]);
});
