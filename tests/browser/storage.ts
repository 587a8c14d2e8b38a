/** Access to the site's IndexedDB database from tests, and simulated storage failures. */

import type { Page } from "@playwright/test";

/** Runs in the page. Makes every write to IndexedDB and `localStorage` exceed the quota. */
export function exhaustQuota(): void {
  const throwQuotaError = () => {
    throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
  };
  const { setItem } = Storage.prototype;
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = throwQuotaError;
  Storage.prototype.setItem = function (key, value) {
    if (this === localStorage) throwQuotaError();
    setItem.call(this, key, value);
  };
  addEventListener("restore-quota", () => {
    IDBObjectStore.prototype.put = put;
    Storage.prototype.setItem = setItem;
  });
}

/** Reverts `exhaustQuota`. */
export async function restoreQuota(page: Page): Promise<void> {
  await page.evaluate(() => dispatchEvent(new Event("restore-quota")));
}

/** Runs in the page. Makes every storage API throw, as it does in a sandboxed frame. */
export function blockStorage(): void {
  for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {
      get: () => {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  }
}

/** Delays all of the page's transactions until it unloads, which aborts them. */
export async function stallTransactions(page: Page): Promise<void> {
  await page.evaluate(async () => {
    const request = indexedDB.open("wavebreak");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    if (!request.result.objectStoreNames.contains("values")) return;
    const store = request.result.transaction("values", "readwrite").objectStore("values");
    const keepAlive = () => store.get("").addEventListener("success", keepAlive);
    keepAlive();
  });
}

/** Stores `entries`, and then returns the whole database. The site must have created it. */
export function accessDatabase(page: Page, entries: object = {}): Promise<Record<string, unknown>> {
  return page.evaluate(async (entries) => {
    const awaitRequest = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) =>
        request.addEventListener("success", () => resolve(request.result)),
      );
    const database = await awaitRequest(indexedDB.open("wavebreak"));
    const store = database.transaction("values", "readwrite").objectStore("values");
    for (const [key, value] of Object.entries(entries)) store.put(value, key);
    const [keys, values] = await Promise.all([
      awaitRequest(store.getAllKeys()),
      awaitRequest(store.getAll()),
    ]);
    database.close();
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  }, entries);
}

/** Navigates to an empty document that shares the origin, and so the storage, of `site`. */
export async function openBlankPage(page: Page, site: string): Promise<void> {
  const body = '<!doctype html><title>Blank</title><link rel="icon" href="icon.svg">';
  await page.route(`${site}blank.html`, (route) =>
    route.fulfill({ contentType: "text/html", body }),
  );
  await page.goto(`${site}blank.html`);
}
