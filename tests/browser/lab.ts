/** Page object for the lab. */

import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { runCli } from "./fixtures.ts";

export class LabPageObject {
  readonly form: Locator;
  readonly results: Locator;
  readonly dialog: Locator;
  readonly status: Locator;
  readonly pageHeader: Locator;
  readonly toast: Locator;

  constructor(
    readonly page: Page,
    private readonly site: string,
  ) {
    this.form = page.getByRole("region", { name: "The job" });
    this.results = page.getByRole("region", { name: "Results" });
    this.dialog = page.getByRole("dialog");
    this.status = this.results.getByRole("status");
    this.pageHeader = page.locator(".page-header");
    this.toast = page.locator(".toast");
  }

  /**
   * Loads the page, at the link of `job` if defined. If this tab is already on the lab, deletes the
   * stored outcomes first.
   */
  async openPage(job?: object): Promise<void> {
    if (this.page.url().startsWith(`${this.site}lab.html`)) {
      await this.page.evaluate(deleteStoredOutcomes);
    }
    await this.page.goto("about:blank");
    const link = job && runCli("lab", JSON.stringify(job), "--link", "--base", this.site);
    await this.page.goto(link?.trim() ?? `${this.site}lab.html`);
    await expect(this.form).toBeVisible();
  }

  clickButton(name: string, container: Locator | Page = this.page): Promise<void> {
    return container.getByRole("button", { name, exact: true }).click();
  }

  getGroup(name: string): Locator {
    return this.form.getByRole("group", { name, exact: true }).first();
  }

  /** Expands the collapsed settings, and enters `value` in the number input `name`. */
  async setNumber(name: string, value: number): Promise<void> {
    const moreButton = this.form.getByRole("button", { name: "More", exact: true });
    if ((await moreButton.getAttribute("aria-expanded")) === "false") await moreButton.click();
    const input = this.form.getByRole("spinbutton", { name, exact: true });
    await input.fill(String(value));
    await input.blur();
  }

  async runJob(): Promise<void> {
    await this.clickButton("Run");
    await this.waitUntilDone();
  }

  async waitUntilDone(): Promise<void> {
    await expect(this.status).toContainText("Done", { timeout: 240_000 });
  }

  getTable(title: string): Locator {
    return this.results.getByRole("table", { name: title, exact: true });
  }

  /** Clicks the button `name` in `container`, and returns the text of the downloaded file. */
  async downloadText(name: string, container: Locator = this.results): Promise<string> {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.clickButton(name, container),
    ]);
    return readFileSync(await download.path(), "utf8");
  }
}

/**
 * Deletes the stored battle outcomes, so that a reopened job runs its battles again. Runs in the
 * page.
 */
function deleteStoredOutcomes(): Promise<unknown> {
  return new Promise((resolve) => {
    const request = indexedDB.open("wavebreak");
    request.onsuccess = () => {
      if (!request.result.objectStoreNames.contains("values")) return resolve(undefined);
      const transaction = request.result.transaction("values", "readwrite");
      transaction.objectStore("values").delete(IDBKeyRange.bound("lab.outcomes/", "lab.outcomes0"));
      transaction.oncomplete = () => resolve(undefined);
    };
  });
}
