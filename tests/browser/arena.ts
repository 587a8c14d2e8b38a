/** Page object for the arena. It locates visible controls by their accessible names. */

import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Setup } from "../../www/src/embed/wavebreak.ts";

export class ArenaPageObject {
  readonly field: Locator;
  readonly scrubber: Locator;
  readonly results: Locator;

  constructor(readonly page: Page) {
    this.field = page.getByRole("img", { name: "The battlefield" });
    this.scrubber = page.getByRole("slider", { name: "Turn", exact: true });
    this.results = page.getByRole("region", { name: "Results", exact: true });
  }

  /** Navigates `page` to `url`, and waits until the battle is displayed. */
  static async loadUrl(page: Page, url: string): Promise<ArenaPageObject> {
    await page.goto(url);
    const arena = new ArenaPageObject(page);
    await arena.waitUntilReady();
    return arena;
  }

  getButton(name: string, container: Page | Locator = this.page): Locator {
    return container.getByRole("button", { name, exact: true });
  }

  async clickButton(name: string, container?: Locator): Promise<void> {
    await this.getButton(name, container).click();
  }

  getCard(letter: string): Locator {
    return this.page.getByRole("region", { name: `Bot ${letter}`, exact: true });
  }

  /** Returns the control row for the setup path `path`, such as `bots[0].drive.distance`. */
  getControl(path: string): Locator {
    return this.page.locator(`.control[data-path="${path}"]`);
  }

  getNumberInput(path: string): Locator {
    return this.getControl(path).getByRole("spinbutton");
  }

  async enterText(input: Locator, text: string): Promise<void> {
    await input.fill(text);
    await input.press("Enter");
    await this.waitUntilReady();
  }

  /** Waits until both bot cards are rendered and no seek is in progress. */
  async waitUntilReady(): Promise<void> {
    await expect(this.page.locator(".card.bot")).toHaveCount(2);
    await expect(this.page.locator("progress")).toHaveCount(0, { timeout: 120_000 });
  }

  async pasteSetup(setup: Setup | string): Promise<void> {
    await this.clickButton("Open");
    const text = typeof setup === "string" ? setup : JSON.stringify(setup);
    await this.page.getByRole("dialog").getByRole("textbox").fill(text);
    await this.clickButton("Open battle");
  }

  /** Opens `setup`, pauses playback, and seeks to `round` and `turn`. */
  async openSetup(setup: Setup | string, round = 1, turn = 0): Promise<void> {
    await this.pasteSetup(setup);
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
    await this.pausePlayback();
    await this.clickButton("Back to the start");
    await this.seekToTurn(round, turn);
  }

  async pausePlayback(): Promise<void> {
    // The lookup and the click are atomic, because a short battle could end between them.
    await this.getButton("Pause").evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
    await expect(this.getButton("Pause")).toHaveCount(0);
  }

  async seekToTurn(round: number, turn: number): Promise<void> {
    await this.enterText(
      this.page.getByRole("spinbutton", { name: "Round", exact: true }),
      `${round}`,
    );
    // The scrubber seeks within the round that the energy graph displays.
    await expect(this.page.getByRole("img", { name: `Energy in round ${round}.` })).toBeVisible();
    await expect.poll(() => this.getGraphTurnCount()).toBeGreaterThanOrEqual(turn);
    await this.scrubber.fill(String(turn));
    await this.expectBattleTime(round, turn);
  }

  async getGraphTurnCount(): Promise<number> {
    return Number(await this.scrubber.getAttribute("max"));
  }

  async getBattleTime(): Promise<[round: number, turn: number]> {
    await this.waitUntilReady();
    const [, round, turn] =
      (await this.getFieldDescription()).match(/Round (\d+) of \d+, turn (\d+)/) ?? [];
    return [Number(round), Number(turn)];
  }

  async expectBattleTime(round: number, turn: number): Promise<void> {
    await expect.poll(() => this.getBattleTime()).toEqual([round, turn]);
  }

  /** Returns the accessible description of the battlefield. */
  async getFieldDescription(): Promise<string> {
    const id = await this.field.getAttribute("aria-describedby");
    return (await this.page.locator(`#${id}`).textContent()) ?? "";
  }

  /**
   * Seeks to the end of the battle, and returns its fingerprint and the text of its results table.
   */
  async finishBattle(): Promise<{ fingerprint: string; table: string }> {
    await this.clickButton("Skip to the end");
    await this.waitUntilReady();
    await expect(this.page.getByText("Finished", { exact: true })).toBeVisible();
    if (!(await this.results.isVisible())) await this.page.getByTitle("the results table").click();
    return {
      fingerprint: await this.results.locator("code").innerText(),
      table: await this.results.getByRole("table").innerText(),
    };
  }

  /**
   * Returns the link to the setup. If `shouldIncludeTime` is true, the link includes the current
   * battle time and view.
   */
  async getShareLink(shouldIncludeTime = false): Promise<string> {
    await this.clickButton("Share");
    const dialog = this.page.getByRole("dialog");
    await dialog.getByRole("checkbox").setChecked(shouldIncludeTime);
    const link = await dialog.getByRole("textbox").inputValue();
    await this.clickButton("Close", dialog);
    return link;
  }

  /** Selects the inspector `name` on the card of bot `letter`, and returns its locator. */
  async openInspector(letter: string, name: string): Promise<Locator> {
    const card = this.getCard(letter);
    await this.clickButton(name, card.getByRole("group", { name: "Inspectors" }));
    return card.getByRole("group", { name: `${name} inspector` });
  }

  /** Converts the point (`x`, `y`) of an 800 by 600 battlefield to viewport coordinates. */
  async toViewportPoint(x: number, y: number): Promise<[x: number, y: number]> {
    const box = await this.field.boundingBox();
    if (!box) throw new Error("The battlefield has no bounding box: it is not visible.");
    return [box.x + (x * box.width) / 800, box.y + ((600 - y) * box.height) / 600];
  }

  /** Clicks the button `name`, and returns the text of the downloaded file. */
  async downloadText(name: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.clickButton(name)]);
    return readFile(await file.path(), "utf8");
  }

  async uploadFile(name: string, contents: string | Buffer): Promise<void> {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.clickButton(name),
    ]);
    await chooser.setFiles({
      name: "file.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(contents),
    });
  }
}
