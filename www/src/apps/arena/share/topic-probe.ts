/** Finds the inspector topics that bots have during playback, by playing a copy of the battle. */

import type { Setup } from "#bindings";
import { InteractiveBattle } from "../../../runtime/interactive-battle.ts";
import { runTimeSlice, waitForNextTask } from "../../../shared/tasks/scheduler.ts";

const MAX_PROBED_ROUNDS = 35;
/** Most topics appear in round 1, so the interval between samples is this times the round number. */
const SAMPLE_INTERVAL_TURNS = 8;

/**
 * Calls `onTopic` once for each topic of each bot in `botIndices`, until `signal` aborts.
 *
 * A part has panels only while it is active and has an enemy or a wave, so no single turn has them all.
 */
export async function probeTopics(
  setup: Setup,
  botIndices: readonly number[],
  signal: AbortSignal,
  onTopic: (botIndex: number, topic: string) => void,
): Promise<void> {
  const battle = new InteractiveBattle(setup);
  const topicsByBot = new Map(botIndices.map((botIndex) => [botIndex, new Set<string>()]));
  const playTurn = () => {
    battle.step();
    const { round, turn } = battle.moment();
    if (turn % (SAMPLE_INTERVAL_TURNS * round) === 0) {
      for (const [botIndex, seenTopics] of topicsByBot) {
        for (const topic of battle.inspectTopic(botIndex, "").topics) {
          if (!seenTopics.has(topic)) onTopic(botIndex, topic);
          seenTopics.add(topic);
        }
      }
    }
    return battle.isOver() || round > MAX_PROBED_ROUNDS;
  };
  try {
    do await waitForNextTask();
    while (!signal.aborted && !runTimeSlice(playTurn));
  } finally {
    battle.dispose();
  }
}
