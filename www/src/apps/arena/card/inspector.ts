/** Displays one topic of a bot's debug output at the current turn, with a tab for each topic. */

import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { Maximize2, X } from "lucide";
import type { Panel } from "#types";
import { INSPECTOR_TAB_LABELS, renderPanel } from "../../../features/inspectors/panel.ts";
import { listPartKinds } from "../../../shared/json-path.ts";
import { waitForNextFrame } from "../../../shared/tasks/scheduler.ts";
import "../../../ui/definitions.ts";
import { ThrottledElement } from "../../../ui/element.ts";
import { type Markup, renderButton, renderIconButton } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { renderTreeStructureButtons } from "./tree-structure-buttons.ts";

/** The refresh period during playback. Values that change faster are unreadable. */
const REFRESH_MS = 200;
/** A large tree is expensive to read and paint, and its structure changes slowly. */
const LARGE_TREE = { minNodeCount: 500, refreshMs: 3 * REFRESH_MS };

interface InspectorSnapshot {
  /** The battle, view state and bot that the snapshot was read from. */
  battle: object;
  view: object;
  botIndex: number;
  selectedTopic: string;
  panels: Panel[];
  /** Whether this bot's inspector is enlarged over the field instead. */
  isEnlargedElsewhere: boolean;
}

@customElement("wb-inspector")
export class Inspector extends ThrottledElement {
  /** Every topic seen so far, so that the tabs stay stable when a chain switches parts. */
  #seenTopics = new Set<string>();
  #snapshot: InspectorSnapshot | undefined;
  #partKindsKey = "";
  #botConfig: unknown;

  constructor(
    private readonly app: ArenaState,
    private readonly getBotIndex: () => number,
    private readonly position: "left" | "right" | "enlarged",
  ) {
    const offsetMs = { left: 0.12, right: 0.62, enlarged: 0.35 }[position] * REFRESH_MS;
    super(app.player, { periodMs: REFRESH_MS, offsetMs }, [
      app.view,
      app.setupStore,
      app.preferences,
    ]);
  }

  /** During playback, reads the snapshot in one frame and renders it in the next. */
  protected override async scheduleUpdate(): Promise<void> {
    const earlySnapshot =
      this.app.player.isPlaying && this.hasUpdated ? this.#readSnapshot() : undefined;
    if (earlySnapshot) await waitForNextFrame();
    const { view, player } = this.app;
    const isCurrent =
      earlySnapshot?.view === view.value &&
      earlySnapshot.battle === player.battle &&
      player.isPlaying;
    this.#snapshot = (isCurrent ? earlySnapshot : this.#readSnapshot()) ?? this.#snapshot;
    await super.scheduleUpdate();
  }

  #readSnapshot(): InspectorSnapshot | undefined {
    const { battle, progress } = this.app.player;
    if (progress) return undefined;
    const [botIndex, view] = [this.getBotIndex(), this.app.view.value];
    this.#resetTopicsIfPartsChanged(botIndex);
    const isEnlargedElsewhere = this.position !== "enlarged" && view.enlarged === botIndex;
    const expectedTopic = this.#resolveTopic(view.topics[botIndex]);
    let { topics, panels } = battle.inspectTopic(
      botIndex,
      isEnlargedElsewhere ? "" : expectedTopic,
    );
    // Run times are measured only after their tab is selected, so the tab is always listed.
    for (const topic of [...topics, "run-times"]) this.#seenTopics.add(topic);
    const selectedTopic = this.#resolveTopic(view.topics[botIndex]);
    if (selectedTopic !== expectedTopic && !isEnlargedElsewhere)
      ({ panels } = battle.inspectTopic(botIndex, selectedTopic));
    const isLarge = panels.some(
      (candidate) => candidate.panel === "tree" && candidate.nodes.length > LARGE_TREE.minNodeCount,
    );
    this.throttleInterval = {
      ...this.throttleInterval,
      periodMs: isLarge ? LARGE_TREE.refreshMs : REFRESH_MS,
    };
    return { battle, view, botIndex, selectedTopic, panels, isEnlargedElsewhere };
  }

  protected override render(): Markup {
    if (!this.#snapshot) return nothing;
    const { app } = this;
    const { botIndex, selectedTopic, panels, isEnlargedElsewhere } = this.#snapshot;
    const isEnlarged = this.position === "enlarged";
    const renderTab = (topic: string) => {
      const selectTopic = () =>
        app.view.updateValue({ topics: app.view.value.topics.with(botIndex, topic) });
      return renderButton(INSPECTOR_TAB_LABELS[topic] ?? topic, selectTopic, {
        pressed: topic === selectedTopic,
      });
    };
    const resizeButton = isEnlarged
      ? renderIconButton("Back to the field", X, () => app.view.updateValue({ enlarged: null }))
      : renderIconButton(
          "Enlarge",
          Maximize2,
          () =>
            app.view.updateValue({ enlarged: isEnlargedElsewhere ? null : botIndex, sheet: null }),
          { pressed: isEnlargedElsewhere },
        );
    const emptyMessage = isEnlargedElsewhere
      ? "Shown over the field."
      : "No data at this turn: the part has no target yet, or another part is active.";
    // A second panel is scrolled out of view below the first, and both may have the same title.
    const renderPanelIndex = (data: Panel, panelIndex: number) =>
      panels.length > 1 && "title" in data
        ? html`<p class="panel-index">${panelIndex + 1} of ${panels.length}${data.panel === "tree" ? ` · ${data.title}` : ""}</p>`
        : nothing;
    const body =
      panels.length > 0
        ? panels.map((data, panelIndex) => [
            renderPanelIndex(data, panelIndex),
            renderPanel(
              data,
              data.panel === "tree" && renderTreeStructureButtons(app, botIndex, data),
            ),
          ])
        : html`<p class="empty-message">${emptyMessage}</p>`;
    return html`
      <div class="topics">
        ${resizeButton}
        <div class="tabs" role="group" aria-label="Inspectors">${this.#availableTopics.map(renderTab)}</div>
      </div>
      ${
        selectedTopic
          ? keyed(
              `${botIndex} ${selectedTopic}`,
              html`<div class="panels" role="group" aria-label="${INSPECTOR_TAB_LABELS[selectedTopic]} inspector" tabindex="0">${body}</div>`,
            )
          : nothing
      }
    `;
  }

  get #availableTopics(): string[] {
    return Object.keys(INSPECTOR_TAB_LABELS).filter((topic) => this.#seenTopics.has(topic));
  }

  #resolveTopic(requestedTopic = ""): string {
    // Every bot has a chain, but most chains hold only the default parts.
    return this.#seenTopics.has(requestedTopic)
      ? requestedTopic
      : (this.#availableTopics.find((topic) => topic !== "chain") ?? "");
  }

  #resetTopicsIfPartsChanged(botIndex: number): void {
    const botConfig = this.app.bots[botIndex] ?? null;
    if (botConfig === this.#botConfig) return;
    this.#botConfig = botConfig;
    const partKindsKey = `${botIndex} ${listPartKinds(botConfig)}`;
    if (partKindsKey !== this.#partKindsKey) this.#seenTopics.clear();
    this.#partKindsKey = partKindsKey;
  }
}
