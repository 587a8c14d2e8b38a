/** Parses lists of contestants with the lab's wasm module, and renders their preview. */

import { html, nothing, type TemplateResult } from "lit";
import { Check, Minus } from "lucide";
import * as wasm from "#lab-bindings";
import { createSetupError, type SetupError } from "../../runtime/setup.ts";
import { formatCount } from "../../shared/format.ts";
import { asObject, type Json } from "../../shared/json-path.ts";
import { type Markup, renderIcon } from "../../ui/widgets.ts";
import { getContestantName } from "./contestant-names.ts";
import type { TextInput } from "./line-error.ts";
import { minimizeBot } from "./state/job-json.ts";

interface PreviewRow {
  file: string;
  lineNumber: number | null;
  text: string;
  note: string | null;
  /** A `duplicate` is a contestant that the job, or an earlier source, already has. */
  status: "entered" | "duplicate" | "skipped";
}

export interface BotList {
  bots: Json[];
  rows: PreviewRow[];
  errors: SetupError[];
}

/** Limits the DOM's size. Skipped lines and warnings are shown in preference to other rows. */
const MAX_ROW_COUNT = 600;

/** Parses `sources`, skipping the contestants that are in `enteredBots` or in an earlier source. */
export function parseBotList(sources: readonly TextInput[], enteredBots: readonly Json[]): BotList {
  const botList: BotList = { bots: [], rows: [], errors: [] };
  for (const source of sources) {
    const { bots, rows, errors } = parseSource(source, [...enteredBots, ...botList.bots]);
    botList.bots = botList.bots.concat(bots);
    botList.rows = botList.rows.concat(rows);
    botList.errors = botList.errors.concat(errors);
  }
  return botList;
}

/**
 * Returns a predicate for whether `enteredBots` has a bot with the same name and values.
 * Each entry matches only once, because a list may enter an unnamed bot several times.
 */
export function createEntryMatcher(enteredBots: readonly Json[]): (minimalBot: Json) => boolean {
  const singleBots = enteredBots.filter((entry) => !Array.isArray(entry));
  const unmatchedBots = Map.groupBy(singleBots, (bot) => JSON.stringify(minimizeBot(bot)));
  return (minimalBot) => unmatchedBots.get(JSON.stringify(minimalBot))?.pop() !== undefined;
}

function parseSource({ text, file }: TextInput, enteredBots: readonly Json[]): BotList {
  const parsed = wasm.parseBotList(text, file.replace(/\.[^.]*$/, ""));
  const matchEntry = createEntryMatcher(enteredBots);
  const enteredNames = new Set(enteredBots.map((bot) => getContestantName(bot).toLowerCase()));
  const bots: Json[] = [];
  const rows: PreviewRow[] = [];
  for (const { line_number: lineNumber, name, bot, warning } of parsed.entrants) {
    const row = { file, lineNumber, text: name };
    if (matchEntry(bot)) {
      rows.push({ ...row, note: "already entered", status: "duplicate" });
      continue;
    }
    const isResubmission = asObject(bot).name && enteredNames.has(name.toLowerCase());
    const note = isResubmission ? "same name as an earlier contestant; both are entered" : warning;
    rows.push({ ...row, note, status: "entered" });
    bots.push(bot);
  }
  for (const { line_number: lineNumber, excerpt, reason } of parsed.skipped_lines) {
    rows.push({ file, lineNumber, text: excerpt, note: reason, status: "skipped" });
  }
  return {
    bots,
    rows: rows.toSorted((a, b) => (a.lineNumber ?? 0) - (b.lineNumber ?? 0)),
    errors: parsed.errors.map(({ place, cause, fix }) =>
      createSetupError([file, place].filter(Boolean).join(": ") || "the text", cause, fix),
    ),
  };
}

export function renderBotListPreview({ bots, rows }: BotList): Markup {
  if (rows.length === 0) return nothing;
  const visibleRows =
    rows.length <= MAX_ROW_COUNT ? rows : rows.filter(({ note }) => note).slice(0, MAX_ROW_COUNT);
  const { duplicate = [], skipped = [] } = Object.groupBy(rows, ({ status }) => status);
  const duplicateText = duplicate.length > 0 ? `, ${duplicate.length} already entered` : "";
  const skippedText = skipped.length > 0 ? `, ${formatCount(skipped.length, "line")} skipped` : "";
  const hiddenCount = rows.length - visibleRows.length;
  const rowsByFile = Map.groupBy(visibleRows, ({ file }) => file);
  const hasFiles = rows.some(({ file }) => file);
  return html`<section class="bot-list-preview" aria-label="Preview">
    <p role="status">
      <b>${formatCount(bots.length, duplicateText ? "new contestant" : "contestant")}</b>${duplicateText}${skippedText}
    </p>
    <div tabindex="0" role="group" aria-label="Contestants and skipped lines">
      ${[...rowsByFile].map(
        ([file, fileRows]) => html`${hasFiles ? html`<h3>${file || "Pasted text"}</h3>` : nothing}
          <ul>${fileRows.map(renderRow)}</ul>`,
      )}
      ${hiddenCount > 0 ? html`<p>${formatCount(hiddenCount, "line")} not shown</p>` : nothing}
    </div>
  </section>`;
}

function renderRow({ lineNumber, text, note, status }: PreviewRow): TemplateResult {
  const isSkipped = status !== "entered";
  return html`<li class=${isSkipped ? "skipped" : "entered"}>
    <small>${lineNumber === null ? nothing : html`<span class="hidden">Line </span>${lineNumber}`}</small>
    ${renderIcon(isSkipped ? Minus : Check)}
    <span><bdi>${text}</bdi> ${note ? html`<em>${isSkipped ? "skipped: " : ""}${note}</em>` : nothing}</span>
  </li>`;
}
