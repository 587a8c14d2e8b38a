/** The menu of a document's other versions: those of other tabs, and those that were replaced. */

import { html, nothing } from "lit";
import type { Version } from "../shared/storage/tab-document.ts";
import { getEventInput, type Markup } from "./widgets.ts";

const LABEL = "Other versions";

export function renderVersionMenu(
  versions: readonly Version[],
  summarizeVersion: (version: Version) => string,
  openVersion: (version: Version) => void,
): Markup {
  if (versions.length === 0) return nothing;
  const handleChange = (event: Event) => {
    const menu = getEventInput(event);
    const version = versions[Number(menu.value)];
    menu.value = "";
    if (version) openVersion(version);
  };
  const summaries = versions.map(summarizeVersion);
  // Seconds distinguish the versions whose summaries are equal.
  const timeStyle = new Set(summaries).size < summaries.length ? "medium" : "short";
  const renderOption = ({ savedAtMs }: Version, index: number) => {
    const time = new Date(savedAtMs).toLocaleString([], { dateStyle: "medium", timeStyle });
    return html`<option value=${index}>${time}: ${summaries[index]}</option>`;
  };
  return html`<select class="versions" aria-label=${LABEL} @change=${handleChange}>
    <option value="" selected hidden>${LABEL}</option>
    ${versions.map(renderOption)}
  </select>`;
}
