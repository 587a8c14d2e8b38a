/**
 * Inputs that add bots to a job: a menu of presets and saved bots, and a dialog for pasted text or
 * files.
 */

import { html, nothing, type TemplateResult } from "lit";
import { ClipboardPaste } from "lucide";
import { PRESETS } from "../../../runtime/schema/schema-fields.ts";
import { catchSetupError, createSetupError, SetupError } from "../../../runtime/setup.ts";
import type { Json } from "../../../shared/json-path.ts";
import { getEventInput, renderButton } from "../../../ui/widgets.ts";
import { readChallenge } from "../bindings.ts";
import {
  type BotList,
  createEntryMatcher,
  parseBotList,
  renderBotListPreview,
} from "../bot-list.ts";
import { flattenGroups } from "../contestant-names.ts";
import type { TextInput } from "../line-error.ts";
import type { JobDraft } from "../state/draft.ts";
import { minimizeBot } from "../state/job-json.ts";
import type { LabState } from "../state/lab.ts";
import type { TextDialog } from "../text-dialog.ts";

export interface BotPickerContext {
  lab: LabState;
  draft: JobDraft;
  dialog: TextDialog;
}

export interface BotPickerOptions {
  label: string;
  prompt: string;
  /** The draft's list that the bots are appended to. Without it, exactly one bot is chosen. */
  listKey?: "bots" | "against";
  onSelect(bots: Json[]): void;
}

export function renderBotPicker(
  { lab, draft, dialog }: BotPickerContext,
  { label, prompt, listKey, onSelect }: BotPickerOptions,
): TemplateResult {
  const allowsMultiple = listKey !== undefined;
  const listEnteredBots = () => (listKey ? flattenGroups(draft.getList(listKey)) : []);
  const excludeEnteredBots = (bots: Json[]) => {
    const matchEntry = createEntryMatcher(listEnteredBots());
    return bots.filter((bot) => !matchEntry(minimizeBot(bot)));
  };
  const savedBots = lab.savedBots.bots;
  const resolveSavedBots = (selection: typeof savedBots) =>
    selection.flatMap((savedBot) => lab.resolveSavedBot(savedBot) ?? []);
  const createGroup = <T>(
    title: string,
    items: readonly T[],
    getName: (item: T) => string,
    getBots: (selection: readonly T[]) => Json[],
  ) => ({
    title,
    entries: [
      ...items.map((item) => ({ name: getName(item), bots: () => getBots([item]) })),
      ...(allowsMultiple && items.length > 1
        ? [
            {
              name: `All of ${title.toLowerCase()}`,
              bots: () => excludeEnteredBots(getBots(items)),
            },
          ]
        : []),
    ],
  });
  const groups = [
    createGroup("My bots", savedBots, ({ bot }) => String(bot.name), resolveSavedBots),
    createGroup(
      "The presets",
      PRESETS,
      ({ name }) => name,
      (selection) => selection.map(({ name }) => name),
    ),
  ];
  const handleSelect = (event: Event) => {
    const menu = getEventInput(event);
    const [groupIndex = 0, entryIndex = 0] = menu.value.split(" ").map(Number);
    menu.value = "";
    const bots = groups[groupIndex]?.entries[entryIndex]?.bots() ?? [];
    if (bots.length > 0) onSelect(bots);
  };
  const openTextDialog = () =>
    dialog.showPrompt({
      heading: label,
      help: allowsMultiple
        ? "Paste a class list, a form's export or messages with links, or choose files. Each link enters its first bot, under the name beside it. Presets and JSON work too."
        : "Paste a link, whose first bot is used, or a bot's JSON.",
      action: allowsMultiple ? "Add" : "Use",
      createPreview: (sources) => {
        const botList = parseSelection(sources, allowsMultiple, listEnteredBots());
        const needsReview = botList.errors.length > 0 || botList.rows.some(({ note }) => note);
        return { content: renderBotListPreview(botList), errors: botList.errors, needsReview };
      },
      onSubmit: (sources) => {
        const { bots, errors } = parseSelection(sources, allowsMultiple, listEnteredBots());
        if (errors.length === 0) onSelect(bots);
        return errors[0];
      },
    });
  return html`<div class="add-menu">
    <select aria-label=${label} @change=${handleSelect}>
      <option value="" selected hidden>${prompt}</option>
      ${groups.map(({ title, entries }, groupIndex) =>
        entries.length === 0
          ? nothing
          : html`<optgroup label=${title}>
              ${entries.map(({ name }, entryIndex) => html`<option value="${groupIndex} ${entryIndex}">${name}</option>`)}
            </optgroup>`,
      )}
    </select>
    ${renderButton("Links or files", openTextDialog, { icon: ClipboardPaste, variant: "outlined" })}
  </div>`;
}

/**
 * Opens a dialog for a RoboRunner challenge, whose opponents and settings replace those of the
 * draft.
 */
export function openChallengeDialog({ lab, draft, dialog }: BotPickerContext): void {
  const applyChallenge = ([source]: TextInput[]) => {
    const namedBots = lab.savedBots.bots.map((savedBot) => [
      savedBot.bot.name,
      lab.resolveSavedBot(savedBot) ?? null,
    ]);
    const parseSource = ({ text }: TextInput) => readChallenge(text, Object.fromEntries(namedBots));
    const keys = catchSetupError(() => (source ? parseWithFileName(source, parseSource) : {}));
    if (keys instanceof SetupError) return keys;
    for (const [key, value] of Object.entries({ rules: "open", ...keys })) {
      if (key in draft.setup) draft.setValue([key], value);
    }
    return undefined;
  };
  const help =
    "Paste or choose a RoboRunner challenge. Its opponents may be presets, saved bots, links or JSON.";
  dialog.showPrompt({
    heading: "Open an .rrc file",
    help,
    action: "Open",
    onSubmit: applyChallenge,
  });
}

/**
 * Returns the result of `parseSource` for `source`. Adds the file name to the location of an error.
 */
function parseWithFileName<T>(source: TextInput, parseSource: (source: TextInput) => T): T {
  const result = catchSetupError(() => parseSource(source));
  if (!(result instanceof SetupError)) return result;
  const errorLocation = [source.file, result.place].filter(Boolean).join(": ") || "the text";
  throw createSetupError(errorLocation, result.cause, result.fix);
}

function parseSelection(
  sources: TextInput[],
  allowsMultiple: boolean,
  enteredBots: Json[],
): BotList {
  const botList = parseBotList(sources, enteredBots);
  if (allowsMultiple || botList.bots.length <= 1) return botList;
  const cause = `expected one bot, got ${botList.bots.length}.`;
  const error = createSetupError("the text", cause, "Keep only the bot to use.");
  return { ...botList, errors: [...botList.errors, error] };
}
