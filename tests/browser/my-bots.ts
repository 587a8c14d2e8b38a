/** Shared helpers for tests of My bots. */

import { type BrowserContext, expect, type Locator } from "@playwright/test";
import { ArenaPageObject } from "./arena.ts";

export const DISTANCE_PATH = "bots[0].drive.distance";

/** Opens a second tab at the URL of `arena`. */
export function openSecondTab(
  context: BrowserContext,
  arena: ArenaPageObject,
): Promise<ArenaPageObject> {
  return context.newPage().then((page) => ArenaPageObject.loadUrl(page, arena.page.url()));
}

export function getSaveButton(arena: ArenaPageObject): Locator {
  return arena.getCard("A").getByRole("button", { name: /^Saved? (to|in) My bots$/ });
}

/** Makes bot A the `linear` preset with `name` and the drive's `distance`. */
export async function openBot(arena: ArenaPageObject, name: string, distance = 250): Promise<void> {
  const bot = { preset: "linear", name, drive: { distance } };
  await arena.openSetup(JSON.stringify({ bots: [bot, "walls"], rounds: 1 }));
}

export async function saveBot(
  arena: ArenaPageObject,
  name: string,
  distance?: number,
): Promise<void> {
  await openBot(arena, name, distance);
  await getSaveButton(arena).click();
  await expect(arena.page.locator(".toast")).toContainText(name);
}

/** Returns the name and the drive's distance of each exported bot. My bots must be open. */
export async function exportDistances(arena: ArenaPageObject): Promise<Record<string, number>> {
  const file: { bots: { bot: { name: string; drive: { distance: number } } }[] } = JSON.parse(
    await arena.downloadText("Export all"),
  );
  return Object.fromEntries(file.bots.map(({ bot }) => [bot.name, bot.drive.distance]));
}

export async function expectBotNames(arena: ArenaPageObject, names: string[]): Promise<void> {
  const headings = arena.page.getByRole("dialog").getByRole("heading", { level: 3 });
  await expect(headings).toHaveText(names.map((name) => new RegExp(`^${name} from`)));
}

export async function restoreFromTrash(arena: ArenaPageObject, name: string): Promise<void> {
  await arena.page.getByText("Deleted and replaced bots").click();
  await arena.clickButton(`Restore ${name}`);
}

export function getRecordCells(arena: ArenaPageObject): Locator {
  return arena.page.getByRole("dialog").locator("tbody :is(th, td)");
}
