/** The five job types, each with its title, its bot labels and its example job. */

import { ChartSpline, GitCompareArrows, type IconNode, Sparkles, Target, Trophy } from "lucide";
import type { JobKind } from "#types";
import generated from "../../../generated/lab-schema.json?raw";
import {
  listSchemaFields,
  type Schema,
  type SchemaField,
} from "../../runtime/schema/param-type.ts";
import type { JsonObject } from "../../shared/json-path.ts";

export interface JobTypeDescriptor {
  title: string;
  icon: IconNode;
  description: string;
  /** The label of the bot list or, if the bot count is fixed, the label of each bot. */
  bots: string | readonly string[];
  example: JsonObject;
}

export const JOB_TYPES: Record<JobKind, JobTypeDescriptor> = {
  rumble: {
    title: "Rumble",
    icon: Trophy,
    description: "A round robin, ranked as the RoboRumble is. For a class, paste everyone's links.",
    bots: "Bots",
    example: {
      bots: ["walls", "spinner", "tracker", "rammer", "circular", "guess-factor", "basic-surfer"],
    },
  },
  challenge: {
    title: "Challenge",
    icon: Target,
    description:
      "Scores guns or movement against reference opponents, and shows how fast they learn.",
    bots: "Challengers",
    example: { rules: "targeting", bots: ["linear", "guess-factor", "segmented"], curve: true },
  },
  compare: {
    title: "Compare",
    icon: GitCompareArrows,
    description: "Did a change help? Two versions meet the same opponents on the same seeds.",
    bots: ["Old version", "New version"],
    example: {
      bots: ["guess-factor", { preset: "guess-factor", gun: { power: 3 } }],
      against: ["walls", "circular", "random-orbit"],
    },
  },
  sweep: {
    title: "Sweep",
    icon: ChartSpline,
    description: "Plots the score over one parameter, or maps it over two.",
    bots: ["Bot"],
    example: {
      bots: ["guess-factor"],
      against: ["circular", "random-orbit"],
      parameters: [{ path: "gun.power" }],
    },
  },
  tune: {
    title: "Tune",
    icon: Sparkles,
    description:
      "Searches for better values, then tests the winner on seeds that the search never saw.",
    bots: ["Bot"],
    example: {
      bots: ["guess-factor"],
      against: ["circular", "random-orbit"],
      parameters: [{ path: "gun.power" }, { path: "drive.reverse_chance" }],
    },
  },
};

export const JOB_KINDS = Object.keys(JOB_TYPES) as JobKind[];

const SCHEMA: { jobs: Record<JobKind, Schema>; "x-opponents": Record<string, string[]> } =
  JSON.parse(generated);

export function listSettingFields(kind: JobKind): SchemaField[] {
  // `pinned_roster` comes from a link, and has no control.
  return listSchemaFields(SCHEMA.jobs[kind]).filter(({ key }) => key !== "pinned_roster");
}

/** Returns the presets that are a job's opponents under `rules` if the job lists none. */
export function getDefaultOpponents(rules: string): string[] {
  return SCHEMA["x-opponents"][rules] ?? [];
}
