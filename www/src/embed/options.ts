/** The options of a figure, and their validation. */

import type { Moment } from "#types";
import { createSetupError, type SetupSource } from "../runtime/setup.ts";

export interface FigureOptions {
  setup: SetupSource;
  /**
   * The start time. Earlier turns are simulated without rendering, so the bots have learned from
   * them.
   */
  at?: Moment;
  /** The end time. */
  until?: Moment;
  /** Whether playback returns to `at` when it ends. Defaults to `true` if `until` is set. */
  loop?: boolean;
  /** Defaults to `true`. Has no effect if the reader prefers reduced motion. */
  autoplay?: boolean;
  /** The playback speed. 1 is 30 turns per second. */
  speed?: number;
  /** Defaults to "auto", which follows the host page. */
  theme?: "auto" | "light" | "dark";
  /** For each bot, the names of its overlays. */
  overlays?: string[][];
  /** For each bot, the name of an inspector, a list of them, or "" for none. */
  inspectors?: (string | string[])[];
  /** Shows only what the bot at this 0-based index has observed. */
  eye?: number;
  /** The setup paths that the reader may change, such as `bots[0].gun.power`. */
  sliders?: (string | Slider)[];
  /** Lets the reader drag each tank that has a fixed `start`. */
  draggable?: boolean;
  /** The URL of the page that "Open in the arena" links to. */
  arena?: string;
}

/**
 * A control for one path: a slider for a number, a checkbox for a Boolean, and a menu for an enum
 * or a part.
 */
export interface Slider {
  place: string;
  label?: string;
  min?: number;
  max?: number;
  step?: number;
  /** The options of the menu. Defaults to all valid values. */
  choices?: string[];
}

type OptionValidator = (value: unknown) => boolean;
type ValidatorMap<T> = Record<keyof T, [check: OptionValidator, expected: string]>;

const isString: OptionValidator = (value) => typeof value === "string";
const isNumber: OptionValidator = (value) => Number.isFinite(value);
const isPositive: OptionValidator = (value) => isNumber(value) && Number(value) > 0;
const isNonNegativeInteger: OptionValidator = (value) =>
  Number.isInteger(value) && Number(value) >= 0;
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const createListValidator =
  (isValid: OptionValidator): OptionValidator =>
  (value) =>
    Array.isArray(value) && value.every(isValid);
const isMoment: OptionValidator = (value) =>
  isRecord(value) &&
  isNonNegativeInteger(value.round) &&
  value.round !== 0 &&
  isNonNegativeInteger(value.turn);

const BOOLEAN_VALIDATOR: [OptionValidator, string] = [
  (value) => typeof value === "boolean",
  "true or false",
];
const MOMENT_VALIDATOR: [OptionValidator, string] = [
  isMoment,
  'a round and a turn, such as {"round": 3, "turn": 150}',
];

const OPTION_VALIDATORS: ValidatorMap<FigureOptions> = {
  setup: [(value) => isString(value) || isRecord(value), "a setup or a link"],
  at: MOMENT_VALIDATOR,
  until: MOMENT_VALIDATOR,
  loop: BOOLEAN_VALIDATOR,
  autoplay: BOOLEAN_VALIDATOR,
  speed: [isPositive, "a number > 0"],
  theme: [
    (value) => ["auto", "light", "dark"].includes(String(value)),
    '"auto", "light" or "dark"',
  ],
  overlays: [
    createListValidator(createListValidator(isString)),
    'an array per bot, such as [["waves"], []]',
  ],
  inspectors: [
    createListValidator((value) => isString(value) || createListValidator(isString)(value)),
    'a name per bot, such as ["histogram", ""]',
  ],
  eye: [isNonNegativeInteger, "a 0-based bot index"],
  sliders: [
    createListValidator((value) => isString(value) || (isRecord(value) && "place" in value)),
    'a list of paths, such as ["bots[0].gun.power"]',
  ],
  draggable: BOOLEAN_VALIDATOR,
  arena: [
    (value) =>
      isString(value) &&
      /^(https?|file):$/.test(URL.parse(String(value), "http://host")?.protocol ?? ""),
    "the URL of a Wavebreak page",
  ],
};

const SLIDER_VALIDATORS: ValidatorMap<Slider> = {
  place: [isString, 'a path, such as "bots[0].gun.power"'],
  label: [isString, "a string"],
  min: [isNumber, "a number"],
  max: [isNumber, "a number"],
  step: [isPositive, "a number > 0"],
  choices: [createListValidator(isString), "a string array"],
};

/** Throws a `SetupError` for an option that is unknown or of the wrong type. */
export function validateOptions(options: unknown): FigureOptions {
  validateObject(options, OPTION_VALIDATORS, "options");
  const { sliders = [] } = options as FigureOptions;
  sliders.forEach((slider, index) => {
    if (!isString(slider)) validateObject(slider, SLIDER_VALIDATORS, `options.sliders[${index}]`);
  });
  return options as FigureOptions;
}

/**
 * Returns the options in a link's `view`. The link may be from any release, so unknown and invalid
 * values are ignored.
 */
export function extractViewOptions(
  view: unknown,
): Pick<FigureOptions, "overlays" | "inspectors" | "eye"> {
  const input = isRecord(view) ? view : {};
  const validKeys = (["overlays", "inspectors", "eye"] as const).filter((key) =>
    OPTION_VALIDATORS[key][0](input[key]),
  );
  return Object.fromEntries(validKeys.map((key) => [key, input[key]]));
}

/** Throws a `SetupError` for the first of `names` that is not in `validNames`. */
export function validateNames(path: string, names: string[], validNames: string[]): void {
  const unknownName = names.find((name) => !validNames.includes(name));
  if (unknownName === undefined) return;
  throw createSetupError(
    path,
    `unknown name "${unknownName}".`,
    `Choose from: ${validNames.join(", ")}.`,
  );
}

function validateObject(
  input: unknown,
  validators: Record<string, [OptionValidator, string]>,
  path: string,
): void {
  if (!isRecord(input))
    throw createSetupError(path, "expected an object.", 'Write an object, such as {"speed": 2}.');
  validateNames(path, Object.keys(input), Object.keys(validators));
  for (const [key, [isValid, expected]] of Object.entries(validators)) {
    if (input[key] === undefined || isValid(input[key])) continue;
    throw createSetupError(
      `${path}.${key}`,
      `invalid value ${JSON.stringify(input[key])}.`,
      `Write ${expected}.`,
    );
  }
}
