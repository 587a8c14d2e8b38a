/**
 * Several builds into one output directory: the pages, and then `wavebreak.js` and its lazy
 * bundles, each of which is standalone.
 */

import { dirname, resolve } from "node:path";
import { defaultClientConditions, defineConfig, type Plugin, type UserConfig } from "vite";

/** Inserts the shared start of every page's head, and a `<noscript>` message into its body. */
const htmlShellPlugin: Plugin = {
  name: "wavebreak-html-shell",
  transformIndexHtml: {
    order: "pre",
    handler: (html) =>
      html
        .replace(
          "<head>",
          `<head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="light dark" />
    <script>try { document.documentElement.dataset.theme = localStorage["wavebreak.theme"] ?? "system" } catch {}</script>
    <link rel="icon" href="/icon.svg" type="image/svg+xml" />
    <link rel="license" href="wavebreak-licenses.txt" />`,
        )
        .replace(
          "<body>",
          `<body><noscript><p class="notice">Wavebreak runs its battles in your browser, so it needs JavaScript.</p></noscript>`,
        ),
  },
};

/**
 * Returns the options that write one build's license list. `crates/xtask` merges the lists into one
 * file.
 */
const createLicenseOptions = (buildName: string) => ({ fileName: `.licenses/${buildName}.json` });

const pageConfig: UserConfig = {
  plugins: [htmlShellPlugin],
  build: {
    license: createLicenseOptions("page"),
    modulePreload: { polyfill: false },
    rolldownOptions: { input: { index: "index.html", lab: "lab.html", learn: "learn.html" } },
  },
};

/**
 * The bundles that `wavebreak.js` fetches from its own directory, and only if a figure needs them.
 */
const LAZY_BUNDLES: Record<string, string> = {
  sandbox: "src/runtime/script/sandbox.ts",
  editor: "src/embed/exercises/exercises.ts",
};

/** The files that only the pages may bundle, because they are too large for a figure. */
const PAGE_ONLY_FILES =
  /#lab-bindings|\/(generated\/([\w-]*schema\.json|arena|lab)|docs\/glossary\.md)\b/;

/** Fails a figure's build if any chain of imports reaches one of `PAGE_ONLY_FILES`. */
const pageOnlyFilesPlugin: Plugin = {
  name: "wavebreak-page-only-files",
  enforce: "pre",
  resolveId: {
    filter: { id: PAGE_ONLY_FILES },
    handler(source, importer) {
      this.error(`a figure must not bundle ${source}, but it reaches ${importer}`);
    },
  },
};

// Does not use Vite's library mode, which would inline the wasm as base64.
function createStandaloneConfig(name: string, input: string): UserConfig {
  const lazyBundlePlugin: Plugin = {
    name: "wavebreak-lazy-bundles",
    enforce: "pre",
    resolveId(source, importer) {
      const path = importer && resolve(dirname(importer), source);
      const lazyBundle = Object.entries(LAZY_BUNDLES).find(
        ([, file]) => path === resolve(import.meta.dirname, file),
      );
      return lazyBundle && { id: `./wavebreak-${lazyBundle[0]}.js`, external: true };
    },
  };
  return {
    publicDir: false,
    // Resolves `#bindings` to the figure's bundle, as `tsconfig.figure.json` does.
    resolve: { conditions: ["figure", ...defaultClientConditions] },
    plugins: [pageOnlyFilesPlugin, lazyBundlePlugin],
    build: {
      emptyOutDir: false,
      license: createLicenseOptions(name),
      modulePreload: false,
      rolldownOptions: {
        input: { [name]: input },
        preserveEntrySignatures: "strict",
        output: {
          entryFileNames: "[name].js",
          assetFileNames: `${name}[extname]`,
          codeSplitting: false,
          postBanner:
            "/*! Wavebreak. Its licence, and those of what it includes: wavebreak-licenses.txt */",
        },
      },
    },
  };
}

function createConfig(mode: string): UserConfig {
  if (mode === "module") return createStandaloneConfig("wavebreak", "src/embed/wavebreak.ts");
  const entryPoint = LAZY_BUNDLES[mode];
  return entryPoint ? createStandaloneConfig(`wavebreak-${mode}`, entryPoint) : pageConfig;
}

export default defineConfig(({ mode }) => ({
  ...createConfig(mode),
  base: "./",
  // Workers load the script sandbox only when they need it.
  worker: { format: "es" },
  appType: "mpa",
  preview: {
    host: "127.0.0.1",
    // Figures load the module from pages on other origins.
    cors: true,
    // A cross-origin isolated page gets a higher-resolution clock, which the run-time graph needs.
    headers: {
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
      // For a page in a sandboxed frame, even its own files are cross-origin.
      "Cross-Origin-Resource-Policy": "cross-origin",
    },
  },
}));
