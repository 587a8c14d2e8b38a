/**
 * The chain inspector: which entry currently controls the radar, the drive and the gun, and the
 * reason.
 */

import { html, nothing, type TemplateResult } from "lit";
import type { Chain } from "#types";
import { JOBS } from "../../runtime/part-roles.ts";

export function renderChain(data: Chain): TemplateResult {
  const entries = data.links.map((entry, index) => {
    const parts = JOBS.map((role) => {
      if (entry[role] === null) return nothing;
      const isActive = data[role] === index;
      return html`<span class="job ${isActive ? "active" : ""}">
        ${isActive ? html`<span class="hidden">holds</span>` : nothing} ${role} <b>${entry[role]}</b>
      </span>`;
    });
    return html`<li class=${entry.applies ? "applies" : ""}>
      <p>
        <b>${entry.scenario}</b>
        <span class="hidden">${entry.applies ? "applies" : "does not apply"}</span>${parts}
      </p>
      <p class="reason" title=${entry.reason}>${entry.reason}</p>
    </li>`;
  });
  return html`<ol class="chain" aria-label="Chain entries, in order">${entries}</ol>`;
}
