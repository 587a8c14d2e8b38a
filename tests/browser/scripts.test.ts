/** The script contract of docs/scripting.md, tested on the shipped module in Node. */

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import type { Setup } from "../../www/src/embed/wavebreak.ts";
import { ROOT, type WavebreakModule } from "./fixtures.ts";
import { createBotFromScript, createTargeterBot, EXAMPLES, getExample, MANUAL } from "./scripts.ts";

const { createBattle, describeShot }: WavebreakModule = await import(
  new URL("www/dist/wavebreak.js", ROOT).href
);

type Bot = NonNullable<Setup["bots"]>[number];

async function runBattle(bots: Bot[], settings: Omit<Setup, "bots"> = {}) {
  const battle = await createBattle({ bots, rounds: 1, ...settings });
  const { fingerprint, results } = await battle.run();
  const { panels } = battle.inspect(0);
  battle.dispose();
  const entries = panels.find((panel) => panel.panel === "log")?.entries ?? [];
  return {
    fingerprint,
    percent: results[0]?.percent ?? Number.NaN,
    errors: results[0]?.faults ?? [],
    stats: panels.find((panel) => panel.panel === "stats"),
    log: entries
      .filter((entry) => entry.component === "script" && entry.level === "info")
      .map((entry) => entry.message),
  };
}

test("the manual's example setup runs without errors", async () => {
  const battle = await createBattle(/```json\n([^`]*)```/.exec(MANUAL)?.[1] ?? "");
  const { results } = await battle.run();
  expect(results.map((result) => [result.faults, result.bullet_damage > 0])).toEqual([
    [undefined, true],
    [undefined, true],
  ]);
});

for (const [title, source] of EXAMPLES) {
  test(`the example "${title}" beats a sitting duck, and paints without errors`, async () => {
    const { errors, percent } = await runBattle([createBotFromScript(source), "sitting-duck"], {
      rounds: 3,
    });
    expect([errors, percent > 75]).toEqual([[], true]);
    const battle = await createBattle({ bots: [createBotFromScript(source), "walls"] });
    await battle.seek(2, 45);
    const drawnShapes = battle.inspect(0).marks.filter(({ layer }) => layer === "drawing");
    expect([...new Set(drawnShapes.map(({ shape }) => shape))]).toEqual(
      source.includes("onPaint") ? ["path"] : [],
    );
  });
}

test("a scripted GuessFactor gun scores within the confidence interval of the built-in gun", async () => {
  const estimateScore = async (bot: Bot) => {
    const scores = [];
    for (let seed = 1; seed <= 12; seed++)
      scores.push((await runBattle([bot, "stop-and-go"], { rounds: 35, seed })).percent);
    const mean = scores.reduce((a, b) => a + b) / scores.length;
    const variance =
      scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / (scores.length - 1);
    return { mean, margin: 2.2 * Math.sqrt(variance / scores.length) };
  };
  const builtIn = await estimateScore("guess-factor");
  const scripted = await estimateScore(createTargeterBot(getExample("GuessFactor targeting")));
  expect(Math.abs(scripted.mean - builtIn.mean)).toBeLessThan(builtIn.margin);
  expect(builtIn.mean - (await estimateScore("head-on")).mean).toBeGreaterThan(2 * builtIn.margin);
});

test("a whole-bot script with spinner's commands reproduces spinner's battle", async () => {
  const script = getExample("The same orders as the spinner preset");
  for (const opponents of [["walls"], ["rammer", "crazy", "knn"]] as const) {
    const [scripted, builtIn] = [
      await runBattle([{ script }, ...opponents], { rounds: 8 }),
      await runBattle(["spinner", ...opponents], { rounds: 8 }),
    ];
    expect(scripted.fingerprint).toBe(builtIn.fingerprint);
    expect(scripted.stats?.guns[0]?.shots).toBe(builtIn.stats?.guns[0]?.shots);
  }
});

const ERROR_CASES: [what: string, source: string, line: number | null, message: RegExp][] = [
  [
    "an infinite loop",
    "function aim() {\n for (;;) try { for (;;); } catch {} }",
    1,
    /30 turns in a row/,
  ],
  ["an infinite loop at the top level", "while (true);", 1, /top level took too many steps/],
  [
    "catastrophic regex backtracking",
    "function aim() { /(a+)+$/.test('a'.repeat(60) + 'b') }",
    1,
    /30 turns in a row/,
  ],
  [
    "a loop of slow built-ins",
    "const a = new Uint8Array(8e6); function aim() { for (;;) a.fill(1) }",
    null,
    /far too many steps/,
  ],
  [
    "an error whose toString never returns",
    "function aim() { throw { toString() { for (;;); } } }",
    null,
    /cannot be converted to a string/,
  ],
  ["infinite recursion", "function aim() {\n return aim() + 1 }", 2, /calls are nested too deeply/],
  [
    "deeply nested data",
    "let a = []; for (let i = 0; i < 5e4; i++) a = [a]; JSON.stringify(a)",
    1,
    /too deep/,
  ],
  ["deeply nested source", "(".repeat(60_000), null, /nested too deeply/],
  [
    "source with exponential parse time",
    `${"(a = ".repeat(40)}1${") => 1".repeat(40)}; aim`,
    null,
    /nested too deeply/,
  ],
  [
    "unbounded allocation",
    "const a = []; function aim() {\n for (;;) a.push(new ArrayBuffer(1e6)) }",
    2,
    /out of memory.*16 MB/,
  ],
  ["a syntax error", "function aim(): number {\n\n return 1 +* 2 }", 3, /^SyntaxError/],
  [
    "an error after type annotations",
    "type A = {\n b: 1 };\nfunction aim(a: A) {\n return a.b.c.d }",
    4,
    /^TypeError/,
  ],
  ["a NaN result", "\nconst aim = () => 0 / 0; // function aim", 2, /aim returned NaN/],
  ["no result", "function aim() {}", 1, /aim returned undefined/],
  ["no function", "// function aim", null, /does not define the required function aim/],
  ["a NaN for a drive", "function drive() { return { turn: NaN } }", 1, /NaN for turn/],
  ["a misspelled command", "function drive() { return { ahaed: 1 } }", 1, /"ahaed"/],
  ["a scenario with no return value", "function applies() {}", 1, /true or false/],
  [
    "a NaN for a setter",
    "function onTurn() {\n setAhead(getX() / undefined) }",
    2,
    /setAhead: expected a number, got NaN/,
  ],
  ["a blocking call", "function run() {\n ahead(100) }", 2, /Use setAhead/],
  ["Robocode's loop", "function run() { while (true) {\n execute() } }", 2, /onTurn/],
  [
    "a parameter out of range",
    "const a = param(2, { min: 0, max: 1 });",
    1,
    /param: expected min < max and a value within that range/,
  ],
  ...[
    "fetch('/x')",
    "document.title",
    "localStorage",
    "new Date()",
    "performance.now()",
    "setTimeout",
  ].map((expression): (typeof ERROR_CASES)[number] => [
    expression,
    `function aim() {\n ${expression} }`,
    2,
    /no page, network, storage or clock/,
  ]),
];

for (const [description, source, line, message] of ERROR_CASES) {
  test(`${description} disables the script with a line and message, and the battle continues`, async () => {
    const { errors, percent } = await runBattle([createBotFromScript(source), "linear"], {
      rounds: 2,
    });
    expect(errors).toMatchObject([
      { source, line, message: expect.stringMatching(message), round: 1 },
    ]);
    expect(percent).toBeLessThan(100);
  });
}

test("a turn over budget is skipped with its commands, and only 30 consecutive skips disable the script", async () => {
  const createScript = (skippedTurnCount: number) => `function onTurn() {
    if (getTime() === 100) log(getEnergy());
    if (getTime() >= 40 && getTime() < 40 + ${skippedTurnCount}) { setFire(3); for (;;); } }`;
  const belowLimit = await runBattle([{ script: createScript(29) }, "sitting-duck"]);
  expect([belowLimit.errors, belowLimit.stats?.skipped_turns, belowLimit.log]).toEqual([
    [],
    29,
    ["100"],
  ]);
  expect((await runBattle([{ script: createScript(30) }, "sitting-duck"])).errors).toMatchObject([
    { turn: 69 },
  ]);
});

test("the top level runs once, and Math.random is determined by the seed", async () => {
  const script =
    "let rounds = 0; log(Math.random()); function run() { log(++rounds, { of: getNumRounds() }) }";
  const getLog = async (seed: number) =>
    (await runBattle([{ script }, "linear"], { rounds: 2, seed })).log;
  const [first, repeated, other] = [await getLog(1), await getLog(1), await getLog(2)];
  expect(first.slice(1)).toEqual(['1 {"of":2}', '2 {"of":2}']);
  expect([repeated[0] === first[0], other[0] === first[0]]).toEqual([true, false]);
});

test("a whole-bot script has every method and event getter that the manual lists", async () => {
  const extractNames = (text = "") => [...text.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  const calls = extractNames(/\| Calls \|.*?\n\n/s.exec(MANUAL)?.[0]);
  const rows = [...MANUAL.matchAll(/^\| (`on\w+`.*?|A bullet) \| (.*) \|$/gm)];
  const [bullet, events] = [
    extractNames(rows.pop()?.[2]),
    rows.flatMap(([, hookCell, getterCell]) =>
      extractNames(hookCell).map((name) => [name, extractNames(getterCell)]),
    ),
  ];
  const script = `
    const unmet = new Set(${JSON.stringify(events.map(([name]) => name))});
    const checkGetters = (target, names) => names.forEach((name) => {
      const value = target[name]();
      if (/Bullet$/.test(name)) checkGetters(value, ${JSON.stringify(bullet)});
      if (value === undefined || value !== value) throw new Error(name);
      if (/Heading|Bearing|TurnRem/.test(name) && Math.abs(Math.toRadians(value) - target[name + "Radians"]()) > 1e-9) throw new Error(name);
    });
    for (const name of ${JSON.stringify(calls)}) name.startsWith("get") ? checkGetters(globalThis, [name]) : globalThis[name](1);
    for (const [name, getters] of ${JSON.stringify(events)}) globalThis[name] = (e) => {
      checkGetters(e, ["getTime", ...getters]);
      if (name === "onHitByBullet") checkGetters(e, ${JSON.stringify(bullet)});
      if (name === "onScannedRobot") setFire(3);
      unmet.delete(name);
      if (/Ended/.test(name)) log("unmet:", [...unmet].join());
    };
    function onTurn() { setAhead(100); setTurnRight(getTime() % 90 < 30 ? 10 : 0); setTurnGunRight(20); setTurnRadarRight(20); }`;
  expect([calls.length > 30, events.length > 10]).toEqual([true, true]);
  const { errors, log } = await runBattle([{ script }, "crazy"], {
    rounds: 60,
    field: { width: 400, height: 400 },
  });
  expect([errors, log.at(-1)]).toEqual([[], "unmet: "]);
});

test("a part's state is self-consistent, and exposes each built-in segmenter's value by name", async () => {
  const schema = JSON.parse(readFileSync(new URL("www/generated/schema.json", ROOT), "utf8"));
  const kinds: string[] = schema.$defs.segmenter.anyOf.flatMap(
    ({ title }: { title?: string }) => title ?? [],
  );
  const source = `
    const passed = new Set();
    const assertClose = (label, a, b) => { if (!(Math.abs(a - b) < 1e-6)) throw new Error(label + ": " + a + ", " + b); passed.add(label); };
    function aim({ shot, enemy, history, time, waves, enemyWaves, me }) {
      assertClose("history", history.at(-1).x, enemy.x);
      history.forEach((sample, age) => assertClose("turns", sample.time, history[0].time + age));
      assertClose("length", Math.min(history.length, 192), history.length);
      assertClose("distance", shot.segments.distance, Math.hypot(enemy.x - shot.x, enemy.y - shot.y));
      assertClose("lateral", shot.segments.lateralVelocity, Math.abs(enemy.velocity * Math.sin(enemy.heading - shot.bearing)));
      assertClose("bearing", me.x + enemy.distance * Math.sin(enemy.bearing), enemy.x);
      for (const wave of waves) assertClose("radius", wave.radius, (time - wave.fireTime) * Rules.getBulletSpeed(wave.power));
      for (const wave of enemyWaves) assertClose("power", wave.segments.power, wave.power);
      passed.names = Object.keys(shot.segments).join(" ");
      return shot.bearing;
    }
    function onWave(wave, { enemy }) {
      const offset = Utils.normalRelativeAngle(Math.atan2(enemy.x - wave.x, enemy.y - wave.y) - wave.bearing);
      if (Math.abs(wave.guessFactor) < 1) assertClose(wave.real ? "real" : "virtual", wave.guessFactor, offset * wave.direction / wave.escapeAngle);
    }
    function onEnemyWave(wave) { passed.add(wave.hit && wave.guessFactor !== null ? "hit" : "missed"); }
    function onTurn({ round, time }) {
      if (round === 5 && time === 1) [passed.names.slice(0, 150), passed.names.slice(150), [...passed].sort().join(" ")].forEach((line) => log(line));
    }`;
  const { errors, log } = await runBattle([createTargeterBot(source, true), "circular"], {
    rounds: 5,
  });
  expect(errors).toEqual([]);
  const camelCaseNames = kinds
    .slice(0, -1)
    .map((kind) => kind.replace(/-(.)/g, (_, initial) => initial.toUpperCase()));
  expect(`${log[0]}${log[1]}`).toBe(camelCaseNames.join(" "));
  expect(camelCaseNames.filter((name) => !MANUAL.includes(`\`${name}\``))).toEqual([]);
  expect(log[2]).toBe(
    "bearing distance history hit lateral length missed power radius real turns virtual",
  );
});

test("onPaint draws each shape, and an error in it is displayed without disabling the script", async () => {
  const getPaintedShapes = async (body: string) => {
    const battle = await createBattle({
      bots: [{ script: `function onPaint(g) {\n${body} }` }, "walls"],
    });
    const { marks } = battle.inspect(0);
    battle.step(5);
    expect(battle.faults()).toEqual([[], []]);
    return marks;
  };
  const allShapesSource = `g.drawLine(1, 2, 3, 4); g.setColor("#ff8000"); g.drawRect(0, 0, 5, 5); g.drawOval(0, 0, 9, 9);
    g.drawDot(NaN, 1); g.drawCircle(5, 6, 7); g.drawDot(8, 9); log("no"); g.drawString("<b>\\x01", 10, 11);`;
  expect(await getPaintedShapes(allShapesSource)).toMatchObject([
    {
      shape: "path",
      points: [
        [1, 2],
        [3, 4],
      ],
    },
    { shape: "path", color: 0xff8000 },
    { shape: "path" },
    { shape: "arc", centre: [5, 6], radius: 7 },
    { shape: "dot", at: [8, 9] },
    { shape: "label", at: [10, 11], text: "<b>" },
  ]);
  expect(
    (await getPaintedShapes("for (let i = 0; i < 2000; i++) g.drawLine(0, 0, i, i)")).length,
  ).toBeGreaterThan(1700);
  expect(await getPaintedShapes("g.nothing()")).toMatchObject([
    { text: expect.stringContaining("line 2: TypeError") },
  ]);
  expect(await getPaintedShapes("for (;;);")).toMatchObject([
    { text: expect.stringContaining("too many steps") },
  ]);
});

// The sandbox cannot call the host, so it has its own copy of these rules.
test("a script's Rules match the engine's", async () => {
  for (const power of [0.1, 0.7, 1, 2.5, 3]) {
    const calls = ["BulletSpeed", "BulletDamage", "BulletHitBonus", "GunHeat"];
    const script = calls.map((name) => `log(Rules.get${name}(${power}));`).join("");
    const { log } = await runBattle([{ script }, "linear"]);
    const { speed, damage, refund, heat } = await describeShot(power);
    expect(log.map(Number)).toEqual(
      [speed, damage, refund, heat].map((expected) => expect.closeTo(expected, 9)),
    );
  }

  // The script requests more than each limit, and logs the actual value minus the value in `Rules`.
  const script = `let last;
    function run() { setAdjustGunForRobotTurn(true); setAdjustRadarForGunTurn(true); }
    function onTurn() {
      const now = [getHeadingRadians(), getGunHeadingRadians(), getRadarHeadingRadians(), getVelocity()];
      const turned = (index) => Utils.normalRelativeAngle(now[index] - last[index]);
      if (getTime() === 2) log(now[3] - last[3] - Rules.ACCELERATION, turned(0) - Rules.getTurnRateRadians(last[3]));
      if (getTime() === 3) log(turned(1) - turned(0) - Rules.GUN_TURN_RATE_RADIANS, turned(2) - turned(1) - Rules.RADAR_TURN_RATE_RADIANS);
      if (getTime() === 12) log(now[3] - Rules.MAX_VELOCITY, turned(0) - Rules.getTurnRateRadians(8));
      if (getTime() === 13) log(last[3] - now[3] - Rules.DECELERATION);
      if (getTime() === 20) log(turned(0) - Rules.MAX_TURN_RATE_RADIANS);
      last = now;
      setAhead(getTime() < 12 ? 999 : 0);
      for (const turn of [setTurnRight, setTurnGunRight, setTurnRadarRight]) turn(999);
    }`;
  const { log } = await runBattle([
    { script, start: { x: 400, y: 300 } },
    { preset: "sitting-duck", start: { x: 50, y: 50 } },
  ]);
  expect(log.join(" ").split(" ").map(Number)).toEqual(Array(8).fill(expect.closeTo(0, 9)));
});

test("Java's built-in names are supported", async () => {
  const script = `function run() { this.setTurnRadarRightRadians(Double.POSITIVE_INFINITY); }
    function onScannedRobot(e) { System.out.println(Math.signum(Rules.getBulletSpeed(2) - e.getVelocity())); }`;
  const { errors, log } = await runBattle([{ script }, "linear"]);
  expect([errors, new Set(log)]).toEqual([[], new Set(["1"])]);
});

test("scripts are isolated from each other and from earlier battles", async () => {
  const script = "log(typeof left, [].left); globalThis.left = Array.prototype.left = 1;";
  for (const _ of [1, 2])
    expect((await runBattle([{ script }, { script }])).log).toEqual(["undefined undefined"]);
});
