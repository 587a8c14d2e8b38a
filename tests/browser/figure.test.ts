/** Figures embedded in a cross-origin host page. */

import type { Page } from "@playwright/test";
import type { FigureOptions } from "../../www/src/embed/wavebreak.ts";
import {
  createStrictCspTag,
  expectPlaying,
  getFigureCanvas,
  getSnippet,
  rewriteAssetUrls,
} from "./doc-snippets.ts";
import { expect, runCli, test, type WavebreakModule } from "./fixtures.ts";
import { exposeWasmMemory } from "./memory.ts";

declare const wavebreak: WavebreakModule;

const SETUP = '{"bots": ["guess-factor", "walls"]}';
const createFigureMarkup = (options: Partial<FigureOptions> | object = {}, setup = SETUP) =>
  `<div data-wavebreak='${setup}' data-options='${JSON.stringify(options)}'>A still picture</div>`;
const createImportScript = (site: string) =>
  `<script type="module">import * as all from "${site}wavebreak.js"; window.wavebreak = all;</script>`;
const getFigureStates = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("body > div")].map((host) => wavebreak.figureOf(host)?.state()),
  );

test("ten figures fetch and compile the wasm once, and are idle off screen", async ({
  page,
  site,
  openHostPage,
}) => {
  const requestedUrls: string[] = [];
  page.on("request", (request) => requestedUrls.push(request.url()));
  await page.addInitScript(() => {
    const counts = {
      instantiateStreaming: 0,
      requestAnimationFrame: 0,
      setTimeout: 0,
      postMessage: 0,
    };
    const owners = {
      instantiateStreaming: WebAssembly,
      requestAnimationFrame: window,
      setTimeout: window,
      postMessage: MessagePort.prototype,
    };
    for (const name of Object.keys(counts) as (keyof typeof counts)[]) {
      const apply = (...call: Parameters<typeof Reflect.apply>) =>
        ++counts[name] && Reflect.apply(...call);
      Reflect.set(owners[name], name, new Proxy(Reflect.get(owners[name], name), { apply }));
    }
    Object.assign(window, { counts });
  });
  const trainedFigureMarkup = createFigureMarkup({
    at: { round: 2, turn: 5 },
    inspectors: ["histogram"],
  });
  await openHostPage(
    `${createImportScript(site)}${trainedFigureMarkup.repeat(10)}<p style="margin-top: 2000px">The end</p>`,
  );
  await expect(getFigureCanvas(page)).toHaveCount(10);
  await expectPlaying(page);
  expect((await getFigureStates(page)).at(-1)).toMatchObject({ round: 1, turn: 0, seeking: true });

  await page.getByText("The end").scrollIntoViewIfNeeded();
  // During 30 frames, the only `requestAnimationFrame` calls are those of this test.
  const countIdleCalls = () =>
    page.evaluate(async () => {
      const counts = Reflect.get(window, "counts");
      const initialCounts = { ...counts };
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
      return Object.keys(counts).map((name) => counts[name] - initialCounts[name]);
    });
  await expect.poll(countIdleCalls).toEqual([0, 30, 0, 0]);
  expect(await page.evaluate("counts.instantiateStreaming")).toBe(1);
  expect(requestedUrls.filter((url) => url.startsWith(site))).toEqual([
    `${site}wavebreak.js`,
    `${site}wavebreak.wasm`,
  ]);

  await getFigureCanvas(page).last().scrollIntoViewIfNeeded();
  await expect
    .poll(async () => (await getFigureStates(page)).at(-1))
    .toMatchObject({ round: 2, playing: true });
});

test("20 navigations leak no DOM nodes, event listeners or wasm memory", async ({
  page,
  site,
  openHostPage,
  context,
}) => {
  await exposeWasmMemory(page);
  await openHostPage(`${createImportScript(site)}<main></main>`);
  const devTools = await context.newCDPSession(page);
  const navigateAndMeasure = async (navigationCount: number) => {
    const options = {
      at: { round: 2, turn: 50 },
      inspectors: [["tree", "histogram"]],
      sliders: ["seed"],
    };
    for (let navigationIndex = 0; navigationIndex < navigationCount; navigationIndex++) {
      const replaceContent = (main: Element, markup: string) =>
        void Object.assign(main, { innerHTML: markup });
      await page
        .locator("main")
        .evaluate(
          replaceContent,
          createFigureMarkup({ ...options, autoplay: false }, '{"bots": ["tree", "walls"]}'),
        );
      await expect(page.getByText("Round 2, turn 50")).toBeVisible();
      await page.locator("main").evaluate(replaceContent, "");
    }
    await page.evaluate(() => new Promise(requestAnimationFrame));
    for (let pass = 0; pass < 2; pass++) await devTools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devTools.send("Memory.getDOMCounters");
    return {
      nodes,
      jsEventListeners,
      wasm: await page.evaluate<number>("wasmMemory.buffer.byteLength"),
    };
  };
  const before = await navigateAndMeasure(3);
  const after = await navigateAndMeasure(20);
  for (const key of ["nodes", "jsEventListeners", "wasm"] as const) {
    expect(after[key], key).toBeLessThanOrEqual(before[key]);
  }
});

test("a figure causes no layout shift, isolates its styles, and follows dark mode", async ({
  page,
  site,
  openHostPage,
}) => {
  let unblockWasm = () => {};
  const wasmUnblocked = new Promise<void>((resolve) => {
    unblockWasm = resolve;
  });
  await page.route("**/*.wasm", (route) => wasmUnblocked.then(() => route.continue()));
  const conflictingStyles =
    "<style>body { letter-spacing: 9px } .dark { color: oklch(95% 0 0) } figure, canvas { display: none }</style>";
  await openHostPage(
    `${conflictingStyles}${rewriteAssetUrls(getSnippet("A plain page"), site)}<button>Below</button><p style="height: 2000px">`,
  );
  const buttonBelow = page.getByRole("button", { name: "Below" });
  const captureHostState = async () => [
    await buttonBelow.boundingBox(),
    page.url(),
    await page.evaluate("history.length"),
  ];
  await expect(page.getByRole("img", { name: "A learning gun" })).toBeVisible();
  const before = await captureHostState();
  unblockWasm();
  await expectPlaying(page);
  expect(await captureHostState()).toEqual(before);
  await expect(page.getByRole("img", { name: "A learning gun" })).toBeHidden();
  await expect(page.getByRole("link")).toHaveCSS("letter-spacing", "normal");

  await expect(page.locator("figure")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.evaluate(() => document.documentElement.classList.add("dark"));
  await expect(page.locator("figure")).toHaveCSS("background-color", "rgb(24, 29, 39)");

  await getFigureCanvas(page).hover();
  await page.mouse.wheel(0, 50);
  await expect.poll(() => page.evaluate("scrollY")).toBe(50);
  await page.keyboard.press("Space");
  await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(100);
});

test("options set the start, the loop and the controls, under a strict content security policy", async ({
  page,
  site,
  openHostPage,
  context,
}) => {
  const markup = rewriteAssetUrls(getSnippet("Options"), site).replace('"at"', '"speed": 10, "at"');
  await openHostPage(createStrictCspTag(site) + markup);
  await expect(page.getByRole("group", { name: "Aim inspector" })).toContainText(/\d\d+ waves/);
  const visitedTimes = await page.evaluate(async (site) => {
    const { figureOf }: WavebreakModule = await import(`${site}wavebreak.js`);
    const battleTimes: [number, number][] = [];
    await new Promise((resolve) =>
      figureOf(document.querySelector("div") as Element)?.on(
        "moment",
        ({ detail: { round, turn, seeking } }) => {
          if (seeking) return;
          if (turn < (battleTimes.at(-1)?.[1] ?? 0)) resolve(null);
          battleTimes.push([round, turn]);
        },
      ),
    );
    return battleTimes;
  }, site);
  expect(visitedTimes.filter(([round, turn]) => round !== 3 || turn < 50 || turn > 250)).toEqual(
    [],
  );

  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("slider", { name: "Swing" }).fill("40");
  await page.getByRole("combobox", { name: "Aim" }).selectOption("linear");
  const [turnText] = (await page.getByText(/^Round 3, turn/).innerText()).match(/turn \d+/) ?? [];
  const [arena] = await Promise.all([context.waitForEvent("page"), page.getByRole("link").click()]);
  await expect(arena.locator('[id="bots[1].drive.swing"]')).toHaveValue("40");
  await expect(arena.locator("#summary")).toContainText(`Round 3 of 35, ${turnText}`);
});

test("a script reads a figure's state and sets its parameters", async ({
  page,
  site,
  openHostPage,
}) => {
  await openHostPage(
    rewriteAssetUrls(getSnippet("From a script"), site) + createImportScript(site),
  );
  await expect(page.locator("#turn")).toHaveText(/^[1-9]/);
  await page.getByRole("button", { name: "Full power" }).click();
  await expect(page.getByRole("slider")).toHaveValue("3");
  const outcome = await page.evaluate(async () => {
    const figure = wavebreak.figureOf(document.querySelector("#duel") as Element);
    const errorLocation = await figure?.set("bots[0].gun.power", 9).catch((error) => error.place);
    const power = figure?.get("bots[0].gun.power");
    figure?.unmount();
    return [errorLocation, power];
  });
  expect(outcome).toEqual([expect.stringContaining("bots[0].gun.power"), 3]);
  await expect(page.getByText("A duel")).toBeVisible();
});

test("the iframe page runs in a sandbox", async ({ page, site, openHostPage }) => {
  const link = runCli("link", "linear", "walls", "--at=2:10").trim();
  await openHostPage(rewriteAssetUrls(getSnippet("In an iframe"), site).replace("#LINK", link));
  await expectPlaying(page.frameLocator("iframe"));
  await expect(page.frameLocator("iframe").getByText(/^Round 2/)).toBeVisible();
});

test("a figure with invalid input or no engine keeps its fallback and shows the error", async ({
  page,
  site,
  openHostPage,
}) => {
  const cases: [markup: string, message: RegExp][] = [
    [createFigureMarkup({}, '{"bots": ["walls", "spiner"]}'), /Did you mean "spinner"/],
    [createFigureMarkup({ slider: [] }), /options: .*"slider".*sliders/s],
    [createFigureMarkup({ at: 3 }), /options\.at: invalid value 3.*"round"/s],
    [
      createFigureMarkup({ sliders: ["bots[0].gun.powr"] }),
      /bots\[0\]\.gun\.powr: .*Did you mean "power"/s,
    ],
    [createFigureMarkup({ overlays: [["wave"]] }), /options\.overlays: .*"wave".*waves/s],
    [createFigureMarkup({ inspectors: ["aim"] }), /options\.inspectors: .*"aim".*histogram/s],
    [createFigureMarkup({ arena: "javascript:void(0)" }), /options\.arena/],
    [createFigureMarkup().replace("'{}'", "'{speed: 2}'"), /data-options: .*double quotes/s],
  ];
  await openHostPage(createImportScript(site) + cases.map(([markup]) => markup).join(""));
  await expect(page.getByRole("alert")).toHaveText(cases.map(([, message]) => message));
  await expect(page.getByText("A still picture").filter({ visible: true })).toHaveCount(
    cases.length,
  );

  await page.route("**/*.wasm", (route) =>
    route.fulfill({
      contentType: "application/wasm",
      body: "",
      headers: { "access-control-allow-origin": "*" },
    }),
  );
  await openHostPage(createImportScript(site) + createFigureMarkup());
  await expect(page.getByRole("alert")).toContainText("engine could not be loaded");
  await expect(page.getByText("A still picture")).toBeVisible();
});
