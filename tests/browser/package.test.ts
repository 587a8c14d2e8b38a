/** The npm package and the CLI, installed outside the checkout as users install them. */

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { expectPlaying, getFigureCanvas, getSnippet } from "./doc-snippets.ts";
import { expect, getCliResults, getRequiredEnv, getServerUrl, ROOT, test } from "./fixtures.ts";

const VITEPRESS = "vitepress@1.6.4";
const LOOPBACK = { host: "127.0.0.1", port: 0 };
const ICON = '<link rel="icon" href="data:,">';

const EXERCISE = {
  setup: { bots: [{ script: "function onTurn() { setAhead(9); }" }, "walls"] },
  sliders: ["bots[0].script"],
};

/**
 * Waits for the status that appears only after the editor, the sandbox and the sandbox's wasm have
 * loaded.
 */
function expectExercise(page: Page): Promise<void> {
  return expect(page.getByText("No errors in 2 rounds.")).toBeVisible();
}

let projectDirectory: string;
const runCommand = (executable: string, ...args: string[]) =>
  execFileSync(executable, args, { cwd: projectDirectory, encoding: "utf8", stdio: "pipe" });

/**
 * Creates `siteDirectory` in the project, with `files` and a copy of the installed site in
 * `distDirectory`. Returns its path.
 */
function createSite(
  siteDirectory: string,
  distDirectory: string,
  files: Record<string, string>,
): string {
  const root = join(projectDirectory, siteDirectory);
  cpSync(join(projectDirectory, "node_modules/wavebreak/dist"), join(root, distDirectory), {
    recursive: true,
  });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

test.beforeAll(() => {
  projectDirectory = mkdtempSync(join(tmpdir(), "wavebreak-host-"));
  writeFileSync(join(projectDirectory, "package.json"), '{"private": true, "type": "module"}');
  runCommand(
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    "--prefer-offline",
    getRequiredEnv("WAVEBREAK_TARBALL"),
    VITEPRESS,
  );
});

test.afterAll(() => rmSync(projectDirectory, { recursive: true }));

test("the package runs in Node, and its declarations type-check user code", () => {
  const { results } = getCliResults({ bots: ["guess-factor", "walls"], seed: 7 });
  const stdout = runCommand(
    "node",
    "--input-type=module",
    "--eval",
    getSnippet("Battles without a figure"),
  );
  expect(stdout).toContain(`guess-factor ${results[0]?.percent.toFixed(1)}%`);

  const code = `import { mount } from "wavebreak";
    import type {
      Axis, BotIdentity, BotResult, Chain, Explanation, Fault, Grid, Histogram, Incident, JOBS, Job,
      Knob, Log, Mark, Moment, Neighbours, Outcome, Overlay, Panel, PartArray, Reading, Results,
      RunTimes, Shot, Stats, Tank, Target, Tree, TreeNode, View,
    } from "wavebreak";
    export const view: View = { theme: "dark" };
    export const getRadius = ({ marks }: Explanation): unknown => marks[0]?.radius;
    export const getScore = ({ results }: Results): number | undefined => results[0]?.score;
    // @ts-expect-error
    export const getBins = (histogram: Histogram): string => histogram.bins;
    const figure = mount(document.body, { setup: { bots: ["walls", { revision: 1, preset: "tree" }] } });
    figure.on("moment", ({ detail }) => detail.turn.toFixed());
    // @ts-expect-error
    figure.on("moment", ({ detail }) => detail.trun);
    // @ts-expect-error
    mount(document.body, { setup: { bots: ["walls", "tre"] } });`;
  writeFileSync(join(projectDirectory, "user.ts"), code);
  const tsc = fileURLToPath(new URL("node_modules/.bin/tsc", ROOT));
  for (const options of [
    "--module nodenext --lib esnext,dom",
    "--target es2022",
    "--target es2022 --module nodenext",
    "--target es2020 --module esnext --moduleResolution bundler",
  ]) {
    runCommand(
      tsc,
      "--noEmit",
      "--strict",
      "--skipLibCheck",
      "false",
      ...options.split(" "),
      "user.ts",
    );
  }
});

test("the package includes the license of every bundled dependency", () => {
  const readDistFile = (name: string) =>
    readFileSync(join(projectDirectory, "node_modules/wavebreak/dist", name), "utf8");
  const sections = readDistFile("wavebreak-licenses.txt").split(/^={80}$/m);
  const packageJson = JSON.parse(readFileSync(new URL("www/package.json", ROOT), "utf8"));
  const crates = ["glam", "libm", "serde_json", "wasm-bindgen", "csv", "Rust's standard library"];
  for (const dependency of [
    ...Object.keys(packageJson.devDependencies),
    "lit-html",
    "QuickJS-NG",
    ...crates,
  ]) {
    const notice = sections.find((section) => section.includes(`\n${dependency} `));
    expect(notice ?? "", dependency).toMatch(/Permission|Redistribution/);
  }
  for (const name of ["wavebreak.js", "wavebreak-sandbox.js", "wavebreak-editor.js", "index.html"])
    expect(readDistFile(name).slice(0, 500), name).toContain("wavebreak-licenses.txt");
});

test("the package runs in a plain HTML page", async ({ page }) => {
  const root = createSite("plain", "dist/wavebreak", {
    "dist/index.html": ICON + getSnippet("A plain page"),
  });
  const server = await preview({
    root,
    configFile: false,
    preview: LOOPBACK,
  });
  await page.goto(getServerUrl(server.httpServer));
  await expectPlaying(page);
  await server.close();
});

test("the package runs in a Vite application, in development and in production", async ({
  page,
  context,
}) => {
  const root = createSite("app", "public/wavebreak", {
    "index.html": `${ICON}<div id="app"></div><div id="exercise"></div><script type="module" src="./main.js"></script>`,
    "main.js": `${getSnippet("With Vite")}
      mount(document.querySelector("#exercise"), ${JSON.stringify(EXERCISE)});`,
  });
  const config = { root, base: "/app/", configFile: false, logLevel: "error" } as const;
  const development = await (await createServer({ ...config, server: LOOPBACK })).listen();
  await page.goto(development.resolvedUrls?.local[0] ?? "");
  await expectPlaying(page);
  await expectExercise(page);
  await page.goto("about:blank");
  await development.close();

  await build(config);
  const production = await preview({ ...config, preview: LOOPBACK });
  await page.goto(`${getServerUrl(production.httpServer)}/app/`);
  await expectPlaying(page);
  await expectExercise(page);
  const [arena] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link").first().click(),
  ]);
  await expect(arena).toHaveTitle(/tree v walls/);
  await arena.close();
  await production.close();
});

test("the package runs in a stock VitePress site, including navigation and dark mode", async ({
  page,
}) => {
  const div = getSnippet("A plain page")
    .replace(/<script.*\n/, "")
    .replace("wavebreak/poster", "/wavebreak/poster");
  const root = createSite("book", "public/wavebreak", {
    ".vitepress/config.js": `export default { base: "/book/", head: [["link", { rel: "icon", href: "data:," }]] };`,
    ".vitepress/theme/index.js": getSnippet("With VitePress"),
    "index.md": `# One\n\n[Onwards](./two)\n${div}`,
    "two.md": "# Two\n\nNo figure here.",
    "three.md": getSnippet("An exercise").replace(/<script.*\n/, ""),
  });
  runCommand("npx", "vitepress", "build", root);
  const server = await preview({
    root,
    base: "/book/",
    configFile: false,
    build: { outDir: ".vitepress/dist" },
    preview: LOOPBACK,
  });
  const siteUrl = `${getServerUrl(server.httpServer)}/book/`;
  expect(await (await fetch(siteUrl)).text()).toContain('alt="A learning gun against Walls"');
  await page.goto(siteUrl);
  await expectPlaying(page);
  await page.getByRole("switch").first().click();
  await expect(page.locator("figure")).toHaveAttribute("data-theme", "dark");
  await page.getByRole("link", { name: "Onwards" }).click();
  await expect(getFigureCanvas(page)).toHaveCount(0);
  await page.goBack();
  await expectPlaying(page);
  await page.goto(`${siteUrl}three.html`);
  await expectExercise(page);
  await server.close();
});

test("the CLI installs from a Git URL", () => {
  test.slow();
  // An unoptimized build is many times faster.
  const debugFlags = [
    "--debug",
    "--config=profile.dev.opt-level=0",
    "--config=profile.dev.debug=0",
  ];
  // Later runs reuse the compiled dependencies. Cargo would also reuse the workspace crates, even
  // from another commit, so they are cleaned first.
  const targetDirectory = join(dirname(getRequiredEnv("WAVEBREAK_TARBALL")), "../install");
  const manifest = fileURLToPath(new URL("Cargo.toml", ROOT));
  const packageFlags = ["", "-core", "-bots", "-engine", "-params"].map(
    (suffix) => `--package=wavebreak${suffix}`,
  );
  runCommand(
    "cargo",
    "clean",
    "--manifest-path",
    manifest,
    "--target-dir",
    targetDirectory,
    ...packageFlags,
  );
  const installArgs = [
    "install",
    "--git",
    ROOT.href,
    "wavebreak",
    "--root",
    projectDirectory,
    "--color=never",
  ];
  const { stderr } = spawnSync(
    "cargo",
    [...installArgs, "--target-dir", targetDirectory, ...debugFlags],
    {
      cwd: projectDirectory,
      encoding: "utf8",
    },
  );
  expect(stderr).toMatch(/Compiling wavebreak-engine.*Installed package/s);
  const installedCli = join(projectDirectory, "bin/wavebreak");
  const { results } = JSON.parse(
    runCommand(installedCli, "battle", "linear", "sitting-duck", "--json"),
  );
  expect(results[0]).toMatchObject({ name: "linear", firsts: 35 });
});
