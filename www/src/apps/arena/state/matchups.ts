/** The gallery's example battles, each with the view that demonstrates its subject. */

import type { Moment } from "#types";
import { toBotObject } from "../../../runtime/schema/schema-fields.ts";
import { asList, type Json, type JsonObject } from "../../../shared/json-path.ts";
import { GUESS_FACTOR_GUN } from "../../../ui/controls/script-templates.ts";
import type { ArenaState } from "./arena-state.ts";
import { createDefaultViewState, type ViewState } from "./view-state.ts";

export interface Matchup {
  title: string;
  /** Describes what the battle demonstrates. */
  description: string;
  setup: JsonObject;
  /** The initial moment, late enough for the bots to have data to display. */
  moment: Moment;
  /** The inspector topics, by bot index. */
  topics: string[];
  /** The overlays to enable in addition to the defaults, by bot index. */
  overlays?: string[][];
  /** The default overlays to disable, by bot index. */
  hiddenOverlays?: string[][];
}

/** The first entry is the page's default battle. */
export const MATCHUPS: readonly [Matchup, ...Matchup[]] = [
  {
    title: "A learning gun against a surfer",
    description:
      "Blue hills are where the gun expects its target. Red hills are where the surfer expects bullets.",
    setup: { bots: ["tree", "basic-surfer"] },
    moment: { round: 3, turn: 150 },
    topics: ["histogram", "drive-histogram"],
    hiddenOverlays: [[], ["waves", "factors"]],
  },
  {
    title: "Straight lines and circles",
    description:
      "The dashed prediction bends with the spinner's circle, so the circular gun hardly misses. Swap it for linear and see.",
    setup: { bots: ["circular", "spinner"] },
    moment: { round: 1, turn: 90 },
    topics: ["stats", "stats"],
  },
  {
    title: "One histogram",
    description:
      "Each wave that breaks adds to one bin between −1 and +1. The gun aims at the tallest.",
    setup: { bots: ["guess-factor", "head-on"] },
    moment: { round: 1, turn: 200 },
    topics: ["histogram", "stats"],
    overlays: [["escape"]],
  },
  {
    title: "Fixed segments",
    description: "The grid has a histogram for every situation, but most of its cells stay empty.",
    setup: { bots: ["segmented", "stop-and-go"] },
    moment: { round: 3, turn: 150 },
    topics: ["grid", "stats"],
    overlays: [["virtual-waves"]],
  },
  {
    title: "A tree that grows",
    description:
      "It starts as one leaf and splits wherever that sharpens its aim. Jump ahead to see hundreds of leaves.",
    setup: { bots: ["tree", "segmented"] },
    moment: { round: 2, turn: 100 },
    topics: ["tree", "grid"],
  },
  {
    title: "Nearest neighbours",
    description:
      "No segments at all: the gun looks up the past moments most like this one, and aims where they ended.",
    setup: { bots: ["knn", "crazy"] },
    moment: { round: 3, turn: 120 },
    topics: ["neighbours", "stats"],
  },
  {
    title: "History repeats",
    description:
      "The pattern matcher finds this same wiggle in the past, and plays forward what came next.",
    setup: { bots: ["pattern-matcher", "oscillator"] },
    moment: { round: 2, turn: 150 },
    topics: ["stats", "stats"],
  },
  {
    title: "Surfing in the shadows",
    description:
      "The surfer weighs each path, and picks the safest. Green marks where its own bullets have swept an enemy wave clean.",
    setup: { bots: [{ preset: "basic-surfer", drive: { waves: 2, shadows: true } }, "knn"] },
    moment: { round: 3, turn: 200 },
    topics: ["drive-histogram", "neighbours"],
    overlays: [["enemy-waves", "candidates"]],
    hiddenOverlays: [
      ["waves", "factors"],
      ["waves", "factors"],
    ],
  },
  {
    title: "Shooting down bullets",
    description:
      "The shielder hardly moves. It works out where each bullet must be, and hits it with one of its own.",
    setup: { bots: ["shielder", "head-on"] },
    moment: { round: 1, turn: 160 },
    topics: ["stats", "stats"],
    overlays: [["enemy-waves"]],
  },
  {
    title: "A bot with many modes",
    description:
      "Xander notices that it is being rammed, and another link of its chain takes over. Ticks on the graph mark each switch.",
    setup: { bots: ["xander", "rammer"] },
    moment: { round: 2, turn: 60 },
    topics: ["chain", "stats"],
  },
  {
    title: "Guns in competition",
    description:
      "Each gun of the array fires a virtual bullet, drawn as a ring. The one that would have hit most gets the real shot.",
    setup: {
      bots: [
        {
          name: "four guns",
          drive: "random-orbit",
          gun: { targeter: { kind: "array", targeters: ["head-on", "linear", "circular", "knn"] } },
        },
        "crazy",
      ],
    },
    moment: { round: 5, turn: 100 },
    topics: ["array", "stats"],
    overlays: [["virtual-bullets"]],
  },
  {
    title: "A gun written as a script",
    description:
      "Thirty lines of JavaScript learn where the target goes, and draw it on each wave. Press Edit script and change them.",
    setup: {
      bots: [
        {
          name: "my gun",
          drive: "random-orbit",
          gun: { targeter: { kind: "script", source: GUESS_FACTOR_GUN } },
        },
        "stop-and-go",
      ],
    },
    moment: { round: 3, turn: 120 },
    topics: ["stats", "stats"],
  },
  {
    title: "A melee of eight",
    description:
      "The brawler weighs spots all around it, and keeps out of the crowd. Try its Bot's eye to see how little it knows.",
    setup: {
      bots: ["brawler", "walls", "spinner", "crazy", "head-on", "linear", "circular", "oscillator"],
      field: { width: 1000, height: 800 },
      rounds: 10,
    },
    moment: { round: 1, turn: 70 },
    topics: ["chain", "stats"],
    overlays: [["radar", "candidates"]],
    hiddenOverlays: [["waves", "shadows", "prediction"]],
  },
];

export function showMatchup(app: ArenaState, matchup: Matchup): void {
  app.player.speed = 1;
  app.openBattle(JSON.stringify(matchup.setup), matchup.moment, {
    ...getMatchupView(matchup),
    matchup: matchup.title,
  });
}

export function getMatchupView({
  setup,
  topics,
  overlays = [],
  hiddenOverlays = [],
}: Matchup): Pick<ViewState, "topics" | "overlays"> {
  const defaultView = createDefaultViewState(asList(setup.bots ?? null).length);
  return {
    topics: defaultView.topics.map((defaultTopic, botIndex) => topics[botIndex] ?? defaultTopic),
    overlays: defaultView.overlays.map((defaultOverlays, botIndex) =>
      [...defaultOverlays, ...(overlays[botIndex] ?? [])].filter(
        (name) => !hiddenOverlays[botIndex]?.includes(name),
      ),
    ),
  };
}

/** Returns the matchup that was opened, as long as its bots keep their presets. */
export function findCurrentMatchup({ bots, view }: ArenaState): Matchup | undefined {
  const serializePresets = (botConfigs: readonly Json[]) =>
    botConfigs.map((bot) => toBotObject(bot).preset).join();
  const matchup = MATCHUPS.find(({ title }) => title === view.value.matchup);
  return serializePresets(asList(matchup?.setup.bots ?? null)) === serializePresets(bots)
    ? matchup
    : undefined;
}
