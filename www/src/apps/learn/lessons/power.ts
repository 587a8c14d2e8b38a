import { describeShot } from "../../../embed/wavebreak.ts";
import { type Lesson, measureBattle } from "../lesson.ts";

const createRandomGunBot = (name: string, power: number) =>
  ({
    name,
    drive: { kind: "random-orbit", distance: 600 },
    gun: { targeter: "random", power, thrifty: false },
  }) as const;

export const powerLesson: Lesson = {
  id: "power",
  title: "Energy and fire power",
  summary:
    "Energy is both life and ammunition, so a shot is worth its cost only if it hits often enough.",
  body: [
    "A shot costs its power, from 0.1 to 3. It flies at 20 − 3 × power pixels a turn. A hit takes 4 × power from the victim, with 2 more for each unit of power above 1, and gives 3 × power back to the shooter.",
    "Firing adds 1 + power / 5 to the gun's heat, which falls by 0.1 a turn and must reach zero before the next shot. Turns are whole, so the wait is rounded up. It can even be one turn longer than the arithmetic suggests, when the subtractions leave a tiny remainder. This table comes from the engine itself.",
    async () => {
      const shots = await Promise.all([0.1, 0.5, 1, 1.5, 2, 2.5, 3].map(describeShot));
      return {
        head: [
          "Power",
          "Speed",
          "Damage",
          "Heat",
          "Turns to reload",
          "Power per turn",
          "Damage per turn",
        ],
        rows: shots.map((shot) => [
          ...[shot.power, shot.speed, shot.damage].map((value) => value.toFixed(1)),
          shot.heat.toFixed(2),
          String(shot.turns),
          ...[shot.power_per_turn, shot.damage_per_turn].map((value) => value.toFixed(3)),
        ]),
      };
    },
    "If every shot hits, full power does the most damage per turn. But the refund covers the cost only when one shot in three hits. At long range against a tank that dodges, far fewer do, and a gun at full power mostly drains its own tank.",
  ],
  goal: {
    task: "These two are alike, and both aim at random. Change your power to outlive the other in 32 rounds of 40.",
    hint: "Watch the two energies. What is taking most of the spendthrift's?",
    figure: {
      setup: {
        revision: 1,
        rounds: 40,
        bots: [createRandomGunBot("you", 3), createRandomGunBot("spendthrift", 3)],
      },
      speed: 3,
      overlays: [["trail"], ["trail"]],
      sliders: [{ place: "bots[0].gun.power", label: "Your power", step: 0.1 }],
    },
    async checkSetup(setup, signal) {
      // Outliving a tank scores 50. The first-place count would include rounds in which both die.
      const survivedRoundCount = await measureBattle(
        setup,
        (battle) => (battle.results().results[0]?.survival ?? 0) / 50,
        { signal },
      );
      return {
        isMet: survivedRoundCount >= 32,
        message: `You outlive it in ${survivedRoundCount} rounds.`,
      };
    },
  },
};
