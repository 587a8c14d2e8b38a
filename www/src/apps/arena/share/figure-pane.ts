/**
 * Creates a figure of the current moment: its options, a live preview, and three export formats.
 */

import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { X } from "lucide";
import type { Knob, Moment } from "#types";
import { type Figure, mount } from "../../../embed/figure.ts";
import { createControlLabels } from "../../../embed/labels.ts";
import { computeFigureSize } from "../../../embed/size.ts";
import { INSPECTOR_TAB_LABELS } from "../../../features/inspectors/panel.ts";
import { renderLoopbackNotice } from "../../../ui/link-box.ts";
import {
  getEventInput,
  type Markup,
  renderIconButton,
  renderSelectOptions,
} from "../../../ui/widgets.ts";
import { computeFigureRange } from "./figure-range.ts";
import { type EmbedMarkupInput, formatIframe, formatSnippet } from "./markup.ts";
import { SharePane } from "./pane.ts";
import { collectParameterKinds } from "./parameter-paths.ts";
import { createStandaloneHtml } from "./standalone.ts";
import { probeTopics } from "./topic-probe.ts";

/** The width of a typical text column, in CSS pixels. */
const FIGURE_WIDTH_PX = 680;
const PHONE_WIDTH_PX = 360;
const LOOP_TURN_COUNTS = [100, 200, 500];
/** The suffix of a parameter's menu entry, which names its control unless that is a slider. */
const CONTROL_KIND_SUFFIXES: Record<Knob["kind"], string> = {
  number: "",
  flag: " (switch)",
  menu: " (menu)",
  code: " (editor)",
};

@customElement("wb-share-figure")
export class FigurePane extends SharePane {
  readonly #host = document.createElement("div");
  #preview: { figure: Figure; optionsJson: string } | undefined;
  #cachedParameterKinds: Map<string, Knob["kind"]> | undefined;
  /** The topics that each bot has at some turn of the battle, by bot index. */
  readonly #playbackTopics = new Map<number, string[]>();
  #probeController: AbortController | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    const { setupStore, player } = this.app;
    if (!player.battle.isReproducibleFromSetup()) return;
    this.#probeController = new AbortController();
    const { signal } = this.#probeController;
    void probeTopics(setupStore.source, this.#getInspectedBots(), signal, (botIndex, topic) => {
      this.#playbackTopics.set(botIndex, [...(this.#playbackTopics.get(botIndex) ?? []), topic]);
      this.requestUpdate();
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#probeController?.abort();
    this.#preview?.figure.unmount();
    this.#preview = undefined;
  }

  protected override render(): TemplateResult {
    if (!this.app.player.battle.isReproducibleFromSetup()) {
      return html`<p>A figure contains bots and not recorded commands, so this replay cannot be a figure.</p>`;
    }
    const markupInput = this.#markupInput;
    const loopbackNotice = renderLoopbackNotice(
      "The snippet and the iframe load from it, so put a copy of Wavebreak on your site, and share from there. The HTML file works anywhere.",
    );
    const kinds = this.#getControlPaths().map((path) => this.#parameterKinds.get(path));
    const optionalAssets = {
      editor: kinds.includes("code"),
      // A menu can replace a part with a script.
      sandbox: kinds.includes("menu") || this.app.setupStore.source.hasScripts(),
    };
    const saveButton = this.renderSaveButton(
      "Save as one HTML file",
      this.createFileName({ content: JSON.stringify(markupInput), extension: "html" }),
      () => createStandaloneHtml(markupInput, optionalAssets),
      { variant: "primary", tooltip: "It works offline, from disk" },
    );
    return html`<div class="columns">
        <div>${this.#host}${this.#renderStartNotice(markupInput.options.at)}${loopbackNotice}</div>
        <div>
          <div class="choices">${this.#renderForm()}</div>
          ${this.renderCodeBox("snippet", formatSnippet(markupInput), 4)} ${this.renderCodeBox("iframe", formatIframe(markupInput), 2)}
        </div>
      </div>
      ${this.renderFooter(saveButton)}`;
  }

  protected override updated(): void {
    if (!this.#host.isConnected) return;
    const { fragment, options } = this.#markupInput;
    const figureOptions = { setup: fragment, ...options, arena: location.pathname };
    const optionsJson = JSON.stringify(figureOptions);
    if (optionsJson !== this.#preview?.optionsJson)
      this.#preview = { figure: mount(this.#host, figureOptions), optionsJson };
  }

  get #parameterKinds(): Map<string, Knob["kind"]> {
    this.#cachedParameterKinds ??= collectParameterKinds(this.app.setup);
    return this.#cachedParameterKinds;
  }

  /** Returns the selected control paths that the current setup has. */
  #getControlPaths(): string[] {
    return this.settings.value.controlPaths.filter((path) => this.#parameterKinds.has(path));
  }

  /** Returns each bot's inspector topic, or "" for none. */
  #getInspectorTopics(): string[] {
    const { player, view } = this.app;
    return view.value.topics.map((cardTopic, botIndex) => {
      // A card keeps its topic after the part that had it is replaced.
      const isAvailable = player.battle.inspectTopic(botIndex, "").topics.includes(cardTopic);
      return this.settings.value.inspectorTopics[botIndex] ?? (isAvailable ? cardTopic : "");
    });
  }

  /** In a melee, a bot that is on neither card needs a menu too if it has an inspector. */
  #getInspectedBots(): number[] {
    const { cards } = this.app.view.value;
    return this.#getInspectorTopics().flatMap((topic, botIndex) =>
      topic || cards.includes(botIndex) ? botIndex : [],
    );
  }

  #hasFixedStarts(): boolean {
    return this.#parameterKinds.keys().some((path) => path.endsWith(".start.x"));
  }

  get #markupInput(): EmbedMarkupInput {
    const { battle } = this.app.player;
    const { autoplay, theme, draggable, loopTurnCount } = this.settings.value;
    const controlPaths = this.#getControlPaths();
    const inspectorTopics = this.#getInspectorTopics();
    const range = computeFigureRange(battle, loopTurnCount);
    const layoutInput = {
      field: battle.field,
      sliders: controlPaths.filter((path) => this.#parameterKinds.get(path) !== "code").length,
      inspectors: inspectorTopics.filter(Boolean).length,
    };
    return {
      baseUrl: new URL(".", location.href).href,
      fragment: new URL(this.app.createLink(inspectorTopics)).hash,
      options: {
        autoplay,
        theme,
        draggable: this.#hasFixedStarts() ? draggable : undefined,
        ...range,
        sliders: controlPaths.length > 0 ? controlPaths : undefined,
      },
      title: this.describeMoment(range.at ?? battle.moment()),
      size: {
        width: FIGURE_WIDTH_PX,
        height: computeFigureSize(FIGURE_WIDTH_PX, layoutInput).naturalHeight,
      },
      phoneHeight: computeFigureSize(PHONE_WIDTH_PX, layoutInput).naturalHeight,
    };
  }

  /** `start` is the figure's first moment, if that is not the arena's current moment. */
  #renderStartNotice(start: Moment | undefined): Markup {
    if (!start) return nothing;
    const reason = this.app.player.battle.isOver()
      ? "The battle is over"
      : "The round ends before the loop would";
    return html`<p class="notice info">${reason}, so the figure starts at round ${start.round}, turn ${start.turn}.</p>`;
  }

  #renderForm(): TemplateResult {
    const { app, settings } = this;
    const { battle } = app.player;
    const { autoplay, theme, draggable, loopTurnCount, controlPaths } = settings.value;
    const inspectorTopics = this.#getInspectorTopics();
    const renderMenu = (
      label: string,
      entries: [string, string][],
      selectedValue: string,
      onSelect: (value: string) => void,
    ) =>
      html`<span>${label}</span>
        <select aria-label=${label} @change=${(event: Event) => onSelect(getEventInput(event).value)}>${renderSelectOptions(entries, selectedValue)}</select>`;
    const renderInspectorMenu = (botIndex: number) => {
      const selectedValue = inspectorTopics[botIndex] ?? "";
      const availableTopics = [
        selectedValue,
        ...battle.inspectTopic(botIndex, "").topics,
        ...(this.#playbackTopics.get(botIndex) ?? []),
      ];
      const topics = Object.entries(INSPECTOR_TAB_LABELS).filter(([topic]) =>
        availableTopics.includes(topic),
      );
      return renderMenu(
        `Inspector of ${battle.bots()[botIndex]?.letter}`,
        [["", "None"], ...topics],
        selectedValue,
        (topic) =>
          settings.updateValue({
            inspectorTopics: { ...settings.value.inspectorTopics, [botIndex]: topic },
          }),
      );
    };
    const unusedPathOptions = [...this.#parameterKinds.keys()]
      .filter((parameterPath) => !controlPaths.includes(parameterPath))
      .map((parameterPath): [string, string] => [
        parameterPath,
        `${parameterPath}${CONTROL_KIND_SUFFIXES[this.#parameterKinds.get(parameterPath) ?? "number"]}`,
      ]);
    const selectedPaths = this.#getControlPaths();
    const labels = createControlLabels(selectedPaths, battle.bots());
    const renderControlRow = (
      parameterPath: string,
      index: number,
    ) => html`<span></span><p><span>${labels[index]} <code>${parameterPath}</code></span>
      ${renderIconButton(`Remove ${parameterPath}`, X, () => settings.updateValue({ controlPaths: controlPaths.filter((path) => path !== parameterPath) }), { singleClick: true })}</p>`;
    const loopOptions = LOOP_TURN_COUNTS.map((turnCount): [string, string] => [
      String(turnCount),
      `Loop ${turnCount} turns`,
    ]);
    return html`${this.#getInspectedBots().map(renderInspectorMenu)}
      ${renderMenu("Controls", [["", "Add one…"], ...unusedPathOptions], "", (parameterPath) => settings.updateValue({ controlPaths: [...controlPaths, parameterPath] }))}
      ${selectedPaths.map(renderControlRow)}
      ${renderMenu("Range", [["0", "Play on to the end"], ...loopOptions], String(loopTurnCount), (turnCount) => settings.updateValue({ loopTurnCount: Number(turnCount) }))}
      ${renderMenu(
        "Start",
        [
          ["", "Playing"],
          ["paused", "Paused"],
        ],
        autoplay === false ? "paused" : "",
        (start) => settings.updateValue({ autoplay: start ? false : undefined }),
      )}
      ${renderMenu(
        "Theme",
        [
          ["", "As the page around it"],
          ["light", "Light"],
          ["dark", "Dark"],
        ],
        theme ?? "",
        (value) =>
          settings.updateValue({
            theme: value === "light" || value === "dark" ? value : undefined,
          }),
      )}
      ${
        this.#hasFixedStarts()
          ? renderMenu(
              "Tanks",
              [
                ["", "Fixed"],
                ["drag", "Can be dragged"],
              ],
              draggable ? "drag" : "",
              (drag) => settings.updateValue({ draggable: drag ? true : undefined }),
            )
          : nothing
      }`;
  }
}
