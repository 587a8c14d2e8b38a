/**
 * Enables scripts in tests that import the TypeScript sources. Only a bundler can load the
 * sandbox's sources, so importing this module makes Node resolve `./sandbox.ts` to the built
 * bundle.
 */

import { registerHooks } from "node:module";
import { ROOT } from "./fixtures.ts";

const builtUrl = new URL("www/dist/wavebreak-sandbox.js", ROOT).href;

registerHooks({
  resolve: (specifier, context, resolveNext) =>
    specifier === "./sandbox.ts"
      ? { url: builtUrl, shortCircuit: true }
      : resolveNext(specifier, context),
});
