/**
 * Mounts a figure on each `<div data-wavebreak>` of a page, and tracks added, changed and removed
 * elements.
 */

import { createSetupError } from "../runtime/setup.ts";
import { Figure, figuresByElement } from "./figure.ts";

const HOST_SELECTOR = "div[data-wavebreak]";

const mountedFigures = new Map<HTMLElement, { figure: Figure; attributes: string }>();
const ownedHosts = new WeakSet<HTMLElement>();

export function startAutoMount(): void {
  const isRelevantMutation = ({ type, addedNodes, removedNodes }: MutationRecord) =>
    type === "attributes" ||
    [...addedNodes, ...removedNodes].some((node) => node instanceof Element);
  new MutationObserver((records) => records.some(isRelevantMutation) && syncFigures()).observe(
    document,
    {
      subtree: true,
      childList: true,
      attributeFilter: ["data-wavebreak", "data-options"],
    },
  );
  syncFigures();
}

/**
 * Returns the figure mounted on `element`, if any, even if the element has only just been added.
 */
export function figureOf(element: Element): Figure | undefined {
  syncFigures();
  return figuresByElement.get(element);
}

function syncFigures(): void {
  for (const [host, { figure, attributes }] of mountedFigures) {
    if (host.isConnected && attributes === serializeAttributes(host)) continue;
    figure.unmount();
    mountedFigures.delete(host);
  }
  for (const host of document.querySelectorAll<HTMLElement>(HOST_SELECTOR)) {
    // A shadow root that this module did not create belongs to another copy of the module.
    if (mountedFigures.has(host) || (host.shadowRoot && !ownedHosts.has(host))) continue;
    ownedHosts.add(host);
    const figure = new Figure(host, () => ({
      ...parseOptions(host),
      setup: host.dataset.wavebreak,
    }));
    mountedFigures.set(host, { figure, attributes: serializeAttributes(host) });
  }
}

function serializeAttributes({ dataset }: HTMLElement): string {
  return JSON.stringify([dataset.wavebreak, dataset.options]);
}

function parseOptions({ dataset }: HTMLElement): object {
  try {
    return JSON.parse(dataset.options || "{}");
  } catch (error) {
    const fix = `Write JSON, with double quotes, as in data-options='{"speed": 2}'.`;
    throw createSetupError("data-options", `${(error as Error).message}.`, fix);
  }
}
