/**
 * Figures: battles embedded in other pages. The entry point is {@link mount}.
 *
 * A figure renders into a shadow root, which isolates its styles in both directions. The element's
 * own content is the fallback: it is visible until the battle is ready, and remains if the battle
 * cannot be created. This module does not access the DOM on import, so a server can import it.
 */

import type { Explanation, Moment, Results, Tank } from "#types";
import type { Setup } from "../../generated/setup.ts";
import { runWithSetup } from "../runtime/setup.ts";
import { loadWasm } from "../runtime/wasm.ts";
import { waitForNextTask } from "../shared/tasks/scheduler.ts";
import { FigureModel } from "./model.ts";
import { type FigureOptions, validateOptions } from "./options.ts";

export interface FigureState extends Moment {
  /** Whether the figure is playing, or will play once it is visible. */
  playing: boolean;
  /**
   * Whether a seek is pending or in progress. A figure seeks to its start when it first becomes
   * visible.
   */
  seeking: boolean;
  tanks: Tank[];
}

export interface FigureEvents {
  ready: Event;
  /** The round or turn has changed, or playback has started or paused. */
  moment: CustomEvent<FigureState>;
  /** The reader or the page has changed the setup. */
  setup: CustomEvent<Setup>;
  error: CustomEvent<Error>;
}

export const figuresByElement = new WeakMap<Element, Figure>();

/**
 * Mounts a figure on `element`, replacing any existing one. The element's content is the fallback.
 */
export function mount(element: HTMLElement, options: FigureOptions): Figure {
  return new Figure(element, () => options);
}

export class Figure extends EventTarget {
  /** Resolves when the methods can be called. Rejects with the error that the figure displays. */
  readonly ready: Promise<void>;

  readonly #disposal = new AbortController();
  readonly #shadowRoot: ShadowRoot;
  #model: FigureModel | undefined;

  /** Use {@link mount}. */
  constructor(
    readonly element: HTMLElement,
    getOptions: () => unknown,
  ) {
    super();
    figuresByElement.get(element)?.unmount();
    this.#shadowRoot = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    this.#shadowRoot.replaceChildren(document.createElement("slot"));
    figuresByElement.set(element, this);
    this.ready = this.#initializeModel(getOptions);
    this.ready.catch((error: Error) => this.#handleError(error));
  }

  /** Adds a listener for the event `name`, and returns a function that removes the listener. */
  on<Name extends keyof FigureEvents>(
    name: Name,
    callback: (event: FigureEvents[Name]) => void,
  ): () => void {
    const listener = (event: Event) => callback(event as FigureEvents[Name]);
    this.addEventListener(name, listener);
    return () => this.removeEventListener(name, listener);
  }

  play(): void {
    this.#activeModel.startPlayback();
  }

  pause(): void {
    this.#activeModel.pausePlayback();
  }

  async seek(round: number, turn: number): Promise<void> {
    validateOptions({ at: { round, turn } });
    await this.#activeModel.seekToTime({ round, turn });
  }

  /**
   * Returns the value at `path`, which is any path that a slider accepts, such as
   * `bots[0].gun.power`.
   */
  get(path: string): number | boolean | string {
    return runWithSetup(this.#activeModel.text, (setup) => setup.getParameter(path).value);
  }

  /**
   * Sets the value at `path`, and replays to the same round and turn. Rejects with a `SetupError`.
   */
  async set(path: string, value: unknown): Promise<void> {
    await this.#activeModel.setValue(path, value);
  }

  /** Returns the setup in its minimal form. */
  setup(): Setup {
    return JSON.parse(this.#activeModel.text);
  }

  state(): FigureState {
    const { player, isPlaying: playing, isSeeking: seeking } = this.#activeModel;
    return { ...player.battle.moment(), playing, seeking, tanks: player.battle.getTanks() };
  }

  inspect(botIndex: number): Explanation {
    return this.#activeModel.player.battle.inspect(botIndex);
  }

  results(): Results {
    return this.#activeModel.player.battle.results();
  }

  /** Returns the URL fragment, including `#`, of a link to the current turn and view. */
  link(): string {
    return this.#activeModel.encodeLink();
  }

  /** Frees the battle, and shows the fallback again. */
  unmount(): void {
    if (figuresByElement.get(this.element) !== this) return;
    this.#disposal.abort();
    this.#model?.dispose();
    this.#model = undefined;
    this.#shadowRoot.replaceChildren(document.createElement("slot"));
    figuresByElement.delete(this.element);
  }

  get #activeModel(): FigureModel {
    if (this.#model) return this.#model;
    throw new Error(
      "This figure has no active battle. Await `ready` first, and do not call methods after `unmount`.",
    );
  }

  async #initializeModel(getOptions: () => unknown): Promise<void> {
    const { signal } = this.#disposal;
    // Yields for one task, so that the importing module can still call `configure`.
    await waitForNextTask();
    // Lit needs a DOM as soon as it is imported.
    const [{ renderFigure }] = await Promise.all([import("./view.ts"), loadWasm()]);
    signal.throwIfAborted();
    const validatedOptions = validateOptions(getOptions());
    const model = await FigureModel.fromOptions(validatedOptions);
    if (signal.aborted) model.dispose();
    signal.throwIfAborted();
    this.#model = model;
    renderFigure(model, validatedOptions, this.#shadowRoot, signal);
    const emitEvent = (name: string, detail: unknown) =>
      this.dispatchEvent(new CustomEvent(name, { detail }));
    model.addEventListener("change", () => emitEvent("moment", this.state()), { signal });
    model.addEventListener("setup", () => emitEvent("setup", this.setup()), { signal });
    model.addEventListener("error", (event) => this.#handleError((event as CustomEvent).detail), {
      signal,
    });
    this.dispatchEvent(new Event("ready"));
  }

  #handleError(error: Error): void {
    if (this.#disposal.signal.aborted) return;
    this.#disposal.abort();
    this.#model?.dispose();
    this.#model = undefined;
    const message = Object.assign(document.createElement("p"), { role: "alert" });
    message.textContent = error.message;
    // Styles are set through the CSSOM, which a content security policy allows.
    message.style.cssText = `all: initial; display: block; padding: 10px 14px; color: inherit;
      font: 14px/1.4 system-ui, sans-serif; white-space: pre-line; overflow-wrap: anywhere;
      border-left: 3px solid #d1453b; background: #d1453b18`;
    this.#shadowRoot.replaceChildren(document.createElement("slot"), message);
    this.dispatchEvent(new CustomEvent("error", { detail: error }));
  }
}
