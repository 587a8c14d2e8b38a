/** The forecast's worker in a sandboxed frame, and after a failure. */

import { ArenaPageObject } from "./arena.ts";
import { expect, runCli, test } from "./fixtures.ts";

const createLink = () => runCli("link", "linear", "walls", "--rounds=1", "--at=1:1").trim();

test("the forecast finishes in a sandboxed frame", async ({ page, site, openHostPage }) => {
  await openHostPage(
    `<iframe src="${site}${createLink()}" width="1400" height="860" sandbox="allow-scripts"></iframe>`,
  );
  const forecast = page.frameLocator("iframe").getByRole("region", { name: "Forecast for bot 1" });
  await expect(forecast.getByText("20 battles", { exact: true })).toBeVisible();
});

test("a Worker constructor error is shown, and Retry finishes the forecast", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    const NativeWorker = Worker;
    globalThis.Worker = new Proxy(NativeWorker, {
      construct() {
        globalThis.Worker = NativeWorker;
        throw new DOMException("Workers are disabled.", "SecurityError");
      },
    });
  });
  const arena = await ArenaPageObject.loadUrl(page, site + createLink());
  const forecast = arena.getCard("A").getByRole("region", { name: "Forecast" });
  await expect(forecast).toContainText("Workers are disabled.");
  await arena.clickButton("Retry", forecast);
  await expect(forecast.getByText("20 battles", { exact: true })).toBeVisible();
});
