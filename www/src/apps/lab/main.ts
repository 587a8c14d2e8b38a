/**
 * Entry point of the lab page: loads the wasm module, opens the job in the URL and renders the
 * page.
 */

import { loadPreferences } from "../../features/preferences/preferences.ts";
import { appendIncrementally } from "../../ui/incremental-render.ts";
import { startPage } from "../../ui/start-page.ts";
import { loadLab } from "./bindings.ts";
import { LabPage } from "./page.ts";
import { LabState } from "./state/lab.ts";

await startPage(async () => {
  const preferencesLoaded = loadPreferences();
  await loadLab().catch((error: Error) => {
    throw new Error(`The lab could not be loaded: ${error.message}`);
  });
  const lab = new LabState();
  await Promise.all([preferencesLoaded, lab.savedBots.loaded]);
  await lab.loadState();
  await appendIncrementally(document.body, new LabPage(lab));
});
