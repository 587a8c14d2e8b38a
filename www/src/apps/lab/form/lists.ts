/** The form sections that list a job's bots and opponents. */

import { html, nothing, type TemplateResult } from "lit";
import { FileText, SlidersHorizontal, X } from "lucide";
import {
  filterApplicableFields,
  MAIN_BOT_FIELDS,
  OTHER_BOT_FIELDS,
} from "../../../runtime/schema/schema-fields.ts";
import { asObject, type Json } from "../../../shared/json-path.ts";
import { renderFields } from "../../../ui/controls/control.ts";
import { renderButton, renderIconButton } from "../../../ui/widgets.ts";
import { describeBot } from "../bindings.ts";
import { createLabels } from "../contestant-names.ts";
import { getDefaultOpponents } from "../job-types.ts";
import { type BotPickerContext, openChallengeDialog, renderBotPicker } from "./bot-picker.ts";

/** Excludes `start`, because the lab always uses random start positions. */
const BOT_FIELDS = [...MAIN_BOT_FIELDS, ...OTHER_BOT_FIELDS].filter(({ key }) => key !== "start");

export function renderBotList(context: BotPickerContext, title: string): TemplateResult {
  const { draft } = context;
  const addBots = (addedBots: Json[]) =>
    draft.setValue(
      ["bots"],
      [...draft.getList("bots"), ...addedBots.map((bot) => describeBot(bot).resolved)],
    );
  return html`<div role="group" aria-label=${title}>
    ${renderChips(context, title, "bots")}
    ${renderBotPicker(context, { label: `Add to ${title}`, prompt: "Add…", listKey: "bots", onSelect: addBots })}
  </div>`;
}

export function renderOpponentList(context: BotPickerContext): TemplateResult {
  const { draft } = context;
  const listedOpponents = draft.getList("against");
  const defaultOpponents =
    listedOpponents.length === 0 ? getDefaultOpponents(String(draft.setup.rules)) : [];
  const addOpponents = (addedBots: Json[]) =>
    draft.setValue(["against"], [...draft.getList("against"), ...addedBots]);
  const fileButton = renderButton(".rrc", () => openChallengeDialog(context), {
    icon: FileText,
    tooltip: "Open a RoboRunner challenge",
  });
  return html`<div role="group" aria-label="Opponents">
    ${renderChips(context, "Opponents", "against", fileButton)}
    ${defaultOpponents.length > 0 ? html`<p>Default opponents for these rules: ${defaultOpponents.join(", ")}.</p>` : nothing}
    ${renderBotPicker(context, { label: "Add to Opponents", prompt: "Add…", listKey: "against", onSelect: addOpponents })}
  </div>`;
}

/**
 * Renders the bot at `index` of a job with a fixed bot count. The bot can be replaced or edited.
 */
export function renderFixedBot(
  context: BotPickerContext,
  title: string,
  index: number,
): TemplateResult {
  const { draft } = context;
  const bots = draft.getList("bots");
  const bot = asObject(bots[index] ?? null);
  const foldKey = `bot ${index}`;
  const isOpen = draft.folds[foldKey] ?? false;
  const replaceBot = ([firstBot]: Json[]) => draft.setBots(bots.with(index, firstBot ?? bot));
  const renderControls = () => {
    const base = describeBot(bot.preset ?? {}).resolved;
    const binding = { form: draft, path: ["bots", index], label: title, base, depth: 0 };
    return html`<div class="controls">${renderFields(binding, filterApplicableFields(bot, BOT_FIELDS))}</div>`;
  };
  return html`<div role="group" aria-label=${title}>
    <h3>
      ${title}
      ${renderButton("Change", () => draft.setFold(foldKey, !isOpen), {
        icon: SlidersHorizontal,
        pressed: isOpen,
        disabled: "robot" in bot,
      })}
    </h3>
    ${renderBotPicker(context, { label: `Choose the ${title.toLowerCase()}`, prompt: createLabels([bot]).join(), onSelect: replaceBot })}
    ${isOpen && !("robot" in bot) ? renderControls() : nothing}
  </div>`;
}

function renderChips(
  { lab, draft }: BotPickerContext,
  title: string,
  key: string,
  extraActions?: unknown,
): TemplateResult {
  const items = draft.getList(key);
  const clearList = () => {
    draft.setValue([key], []);
    lab.history.offerUndo(`Cleared the ${title.toLowerCase()}.`);
  };
  const renderChip = (name: string, index: number) => {
    const removeItem = () => {
      draft.setValue([key], items.toSpliced(index, 1));
      lab.history.offerUndo(`Removed ${name}.`);
    };
    return html`<li><span>${name}</span>${renderIconButton(`Remove ${name}`, X, removeItem, { singleClick: true })}</li>`;
  };
  return html`<h3>${title} ${extraActions} ${items.length > 0 ? renderButton("Clear", clearList, { singleClick: true }) : nothing}</h3>
    ${items.length > 0 ? html`<ul class="chips">${createLabels(items).map(renderChip)}</ul>` : nothing}`;
}
