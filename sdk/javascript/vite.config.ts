/** Bundles the guest into `generated/guest.js`, the one script that the sandbox evaluates. */

import { defineConfig } from "vite";

export default defineConfig({
  build: {
    lib: { entry: "src/main.ts", formats: ["cjs"], fileName: () => "guest.js" },
    outDir: "generated",
    emptyOutDir: false,
    // QuickJS runs current syntax, and lowering private fields would cost steps.
    target: "esnext",
    // A script can read the names of the guest's functions and classes.
    minify: false,
    rolldownOptions: {
      experimental: { attachDebugInfo: "none" },
      optimization: { inlineConst: { mode: "all" } },
      output: {
        comments: false,
        // The bundle is one expression whose value is its exports, so it declares no global.
        postBanner: '((exports) => { "use strict";',
        postFooter: "return exports; })({})",
      },
    },
  },
});
