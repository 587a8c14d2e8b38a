/** The UI state of the arena. It is plain JSON, and does not affect the battle. */

import { extractViewOptions } from "../../../embed/options.ts";
import { listOverlays } from "../../../runtime/interactive-battle.ts";
import { asList, asObject, type Json, type Path } from "../../../shared/json-path.ts";

export type PanelId = "score" | "rules" | "text" | "settings";

export interface ViewState {
  /** The title of the gallery's matchup that the battle was opened from. */
  matchup: string | null;
  /** For each bot, the names of its overlays. */
  overlays: string[][];
  /** For each bot, the topic that its inspector shows. */
  topics: string[];
  /** A bot index. Only the state in that bot's world model is drawn. */
  eye: number | null;
  /** The bot indices of the left and right cards. */
  cards: [number, number];
  /** Whether each card shows its overlays instead of its parts. */
  showsOverlays: [boolean, boolean];
  /** The index of the bot whose inspector covers the field. */
  enlarged: number | null;
  sheet: PanelId | null;
  /** Whether placement mode is on, in which tanks can be dragged and rotated. */
  placing: boolean;
  /** Whether each collapsible section that the user has toggled is open, by path. */
  folds: Record<string, boolean>;
  /** The text in the setup text editor, if it is not yet a valid setup. */
  draft: string | null;
  /** The path of the script whose editor is open. */
  script: Path | null;
}

export function createDefaultViewState(botCount: number): ViewState {
  const defaultOverlays = listOverlays().flatMap(({ name, usual }) => (usual ? [name] : []));
  return {
    // In a melee, the overlays of all bots together would obscure the battle.
    overlays: Array.from({ length: botCount }, (_, botIndex) =>
      botIndex === 0 || botCount === 2 ? defaultOverlays : ["trail"],
    ),
    topics: Array.from({ length: botCount }, () => ""),
    matchup: null,
    eye: null,
    cards: [0, 1],
    showsOverlays: [false, false],
    enlarged: null,
    sheet: null,
    placing: false,
    folds: {},
    draft: null,
    script: null,
  };
}

/** Returns the part of a view state that a link encodes, omitting default values. */
export function encodeLinkView({ overlays, topics, eye, cards }: ViewState): object {
  const inferredCards = inferCards(topics, eye, overlays.length);
  return {
    overlays:
      JSON.stringify(overlays) === JSON.stringify(createDefaultViewState(2).overlays)
        ? undefined
        : overlays,
    inspectors: topics.some(Boolean) ? topics : undefined,
    eye: eye ?? undefined,
    cards: cards.join() === inferredCards.join() ? undefined : cards,
  };
}

/** Returns the view state that a link's `view` specifies. */
export function decodeLinkView(view: unknown, botCount: number): ViewState {
  const defaultView = createDefaultViewState(botCount);
  const { overlays, inspectors = [], eye = null } = extractViewOptions(view);
  const topics = inspectors.map((names) => [names].flat()[0] ?? "");
  const requestedView = {
    ...defaultView,
    topics,
    eye,
    cards: parseCards(view, botCount) ?? inferCards(topics, eye, botCount),
    overlays: defaultView.overlays.map((defaultOverlays, botIndex) =>
      overlays ? (overlays[botIndex] ?? []) : defaultOverlays,
    ),
  };
  return { ...requestedView, ...fitViewToBotCount(requestedView, botCount) };
}

/** Returns `view.cards` if it is a pair of different bot indices. */
function parseCards(view: unknown, botCount: number): ViewState["cards"] | undefined {
  const isBotIndex = (value: Json | undefined): value is number =>
    Number.isInteger(value) && Number(value) >= 0 && Number(value) < botCount;
  const [left, right] = asList(asObject(view as Json).cards ?? null);
  return isBotIndex(left) && isBotIndex(right) && left !== right ? [left, right] : undefined;
}

/**
 * Returns the cards for a view without `cards`: prefers the bot at `eye`, then bots with an
 * inspector.
 */
function inferCards(topics: string[], eye: number | null, botCount: number): ViewState["cards"] {
  const inspectedIndices = topics.flatMap((topic, index) => (topic ? [index] : []));
  const candidates = new Set([...(eye === null ? [] : [eye]), ...inspectedIndices, 0, 1]);
  const [first = 0, second = 1] = [...candidates].filter((index) => index < botCount);
  return [Math.min(first, second), Math.max(first, second)];
}

/** Returns the changes that make `view` valid for `botCount` bots. */
export function fitViewToBotCount(view: ViewState, botCount: number): Partial<ViewState> {
  const defaultView = createDefaultViewState(botCount);
  const filterValidIndex = (botIndex: number | null) =>
    botIndex !== null && botIndex < botCount ? botIndex : null;
  const left = filterValidIndex(view.cards[0]) ?? (view.cards[1] === 0 ? 1 : 0);
  const preferredRight = view.cards[1] === left ? null : filterValidIndex(view.cards[1]);
  const right = preferredRight ?? (left === botCount - 1 ? 0 : botCount - 1);
  return {
    overlays: defaultView.overlays.map(
      (defaultOverlays, botIndex) => view.overlays[botIndex] ?? defaultOverlays,
    ),
    topics: defaultView.topics.map(
      (defaultTopic, botIndex) => view.topics[botIndex] ?? defaultTopic,
    ),
    eye: filterValidIndex(view.eye),
    enlarged: filterValidIndex(view.enlarged),
    cards: [left, right],
  };
}
