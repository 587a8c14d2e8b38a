/** The lessons, in order. `tests/browser/lessons.test.ts` checks each one's claims and goal. */

import type { Lesson } from "./lesson.ts";
import { aimLesson } from "./lessons/aim.ts";
import { chainLesson } from "./lessons/chain.ts";
import { guessFactorLesson } from "./lessons/guess-factor.ts";
import { histogramLesson } from "./lessons/histogram.ts";
import { ownGunLesson } from "./lessons/own-gun.ts";
import { powerLesson } from "./lessons/power.ts";
import { segmentsLesson } from "./lessons/segments.ts";
import { shadowsLesson } from "./lessons/shadows.ts";
import { surfingLesson } from "./lessons/surfing.ts";
import { wavesLesson } from "./lessons/waves.ts";

export const LESSONS: readonly [Lesson, ...Lesson[]] = [
  aimLesson,
  wavesLesson,
  guessFactorLesson,
  histogramLesson,
  segmentsLesson,
  surfingLesson,
  shadowsLesson,
  chainLesson,
  powerLesson,
  ownGunLesson,
];
