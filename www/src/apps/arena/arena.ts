/**
 * The arena page's layout: a header, the battle view in the center, and a bot card on each side.
 */

import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import {
  Bookmark,
  Braces,
  FlaskConical,
  FolderOpen,
  GraduationCap,
  LayoutGrid,
  Plus,
  Redo2,
  Scale,
  Settings,
  Share2,
  Undo2,
} from "lucide";
import { MAX_BOTS } from "../../runtime/schema/schema-fields.ts";
import { formatBattleTitle } from "../../shared/format.ts";
import { BaseElement } from "../../ui/element.ts";
import { appendIncrementally } from "../../ui/incremental-render.ts";
import { Toast } from "../../ui/notifications.ts";
import { renderButton, renderIcon, renderIconButton } from "../../ui/widgets.ts";
import { Banners } from "./banners.ts";
import { BattleView } from "./battle-view/battle-view.ts";
import { BotCard } from "./card/bot-card.ts";
import { GalleryDialog } from "./dialogs/gallery-dialog.ts";
import { OpenDialog } from "./dialogs/open-dialog.ts";
import { SavedBotsDialog } from "./dialogs/saved-bots-dialog.ts";
import { ShareDialog } from "./dialogs/share-dialog.ts";
import { listenForShortcuts } from "./keyboard.ts";
import { ScriptPane } from "./script-pane.ts";
import type { ArenaState } from "./state/arena-state.ts";
import { addBot } from "./state/bot-actions.ts";
import type { PanelId } from "./state/view-state.ts";

@customElement("wb-arena")
export class ArenaPage extends BaseElement {
  readonly #dialogs;
  readonly #body: TemplateResult;

  constructor(private readonly app: ArenaState) {
    super([app.setupStore, app.view]);
    this.#dialogs = {
      gallery: new GalleryDialog(app),
      savedBots: new SavedBotsDialog(app),
      open: new OpenDialog(app),
      share: new ShareDialog(app),
    };
    this.#body = html`${new Banners(app)}
      <main>${new BattleView(app)} ${new ScriptPane(app)} </main>
      ${Object.values(this.#dialogs)} ${new Toast(app)}`;
    listenForShortcuts(app);
  }

  /** Appends the page to the document: first the battlefield, then each card. */
  async mountPage(): Promise<void> {
    await appendIncrementally(document.body, this);
    for (const side of [0, 1] as const) {
      await appendIncrementally(this.querySelector("main") ?? this, new BotCard(this.app, side));
    }
  }

  protected override willUpdate(): void {
    document.title = `${formatBattleTitle(this.app.player.battle.bots())} · Wavebreak`;
  }

  protected override render(): TemplateResult {
    const { app } = this;
    const { setupStore } = app;
    const { gallery, savedBots, open, share } = this.#dialogs;
    const getPanelToggle = (panelId: PanelId) =>
      [() => app.togglePanel(panelId), app.view.value.sheet === panelId] as const;
    const [rulesToggle, textToggle, settingsToggle] = [
      getPanelToggle("rules"),
      getPanelToggle("text"),
      getPanelToggle("settings"),
    ];
    const { undoStack, redoStack } = setupStore.history;
    return html`
      <header class="page-header">
        <h1><img src="icon.svg" alt="" />Wavebreak</h1>
        <nav aria-label="Battle">
          ${renderButton("Gallery", () => gallery.showDialog(), { icon: LayoutGrid })}
          ${renderButton("Add bot", () => addBot(app), { icon: Plus, disabled: app.bots.length >= MAX_BOTS })}
          ${renderButton("Rules", rulesToggle[0], { icon: Scale, expanded: rulesToggle[1], id: "open-rules" })}
          ${renderButton("Text", textToggle[0], { icon: Braces, expanded: textToggle[1], id: "open-text" })}
          ${renderButton("My bots", () => savedBots.showDialog(), { icon: Bookmark })}
          ${renderButton("Open", () => open.showDialog(), { icon: FolderOpen })}
          <a class="button" href="lab.html${new URL(setupStore.link).hash}">${renderIcon(FlaskConical)}Lab</a>
          <a class="button" href="learn.html">${renderIcon(GraduationCap)}Learn</a>
        </nav>
        <div class="actions">
          ${renderIconButton("Undo", Undo2, () => setupStore.undo(), { disabled: undoStack.length === 0 })}
          ${renderIconButton("Redo", Redo2, () => setupStore.redo(), { disabled: redoStack.length === 0 })}
          ${renderIconButton("Settings", Settings, settingsToggle[0], { expanded: settingsToggle[1], id: "open-settings" })}
          ${renderButton("Share", () => share.showDialog(), { icon: Share2, variant: "primary" })}
        </div>
      </header>
      ${this.#body}
    `;
  }
}
