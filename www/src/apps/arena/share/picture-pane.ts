/** An image of the current moment, with markup for sites that allow no scripts. */

import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { renderLoopbackNotice } from "../../../ui/link-box.ts";
import { renderButton } from "../../../ui/widgets.ts";
import { formatMarkdown, formatMediaWiki } from "./markup.ts";
import { SharePane } from "./pane.ts";

/** Image pixels per field pixel, so that the image is sharp on high-density displays. */
const PIXEL_RATIO = 2;

@customElement("wb-share-picture")
export class PicturePane extends SharePane {
  readonly #canvas = Object.assign(document.createElement("canvas"), { role: "img" });

  protected override render(): TemplateResult {
    const { app, settings } = this;
    const { battle } = app.player;
    const format = settings.value.pictureFormat;
    const moment = battle.moment();
    const description = this.describeMoment(moment);
    const canvas = this.#canvas;
    [canvas.width, canvas.height] = [
      battle.field.width * PIXEL_RATIO,
      battle.field.height * PIXEL_RATIO,
    ];
    canvas.ariaLabel = description;
    battle.render(canvas, app.renderOptions, PIXEL_RATIO);
    const svg = battle.renderSvg(app.renderOptions);
    const details = [`round-${moment.round}`, `turn-${moment.turn}`];
    const fileName = this.createFileName({ details, content: svg, extension: format });
    const link = app.createLink();
    const renderFormatButton = (name: typeof format) =>
      renderButton(name.toUpperCase(), () => settings.updateValue({ pictureFormat: name }), {
        pressed: name === format,
      });
    const createContent = () => (format === "svg" ? svg : this.#encodePng());
    const markup = html`<p>Put the picture beside your page, or upload it to the wiki, and paste one of these. Each links to the live battle.</p>
      ${this.renderCodeBox("Markdown", formatMarkdown(fileName, link, description), 4)}
      ${this.renderCodeBox("MediaWiki markup", formatMediaWiki(fileName, link, description), 4)}
      ${renderLoopbackNotice("For links that readers can follow, put a copy of Wavebreak on your site, and share from there.")}`;
    return html`<div class="columns">
        <div>${canvas}</div>
        <div>
          <div class="segments">${renderFormatButton("png")}${renderFormatButton("svg")}</div>
          ${battle.isReproducibleFromSetup() ? markup : html`<p>A replay without bots has no link to go with its picture.</p>`}
        </div>
      </div>
      ${this.renderFooter(this.renderSaveButton("Save the picture", fileName, createContent, { variant: "primary" }))}`;
  }

  #encodePng(): Promise<Blob> {
    return new Promise((resolve, reject) => {
      this.#canvas.toBlob((blob) =>
        blob ? resolve(blob) : reject(new Error("The field is too large for a PNG. Choose SVG.")),
      );
    });
  }
}
