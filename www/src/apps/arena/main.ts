/** Starts the arena page: loads the engine, opens the battle in the URL, and renders it. */

import { loadWasm } from "../../runtime/wasm.ts";
import { startPage } from "../../ui/start-page.ts";
import { ArenaPage } from "./arena.ts";
import { startApp } from "./state/session.ts";

await startPage(async () => {
  // The font is optional, but waiting for it avoids a slow second layout.
  const fontLoaded = document.fonts.load('1em "Inter Variable"').catch(() => []);
  await new ArenaPage(await startApp(Promise.all([loadWasm(), fontLoaded]))).mountPage();
});
