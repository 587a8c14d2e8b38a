/**
 * The errors of the scripts that are disabled at the current moment. Dispatches `change` only if
 * they change.
 */

import type { Fault } from "#types";
import type { SetupStore } from "./setup-store.ts";

export class ScriptErrorStore extends EventTarget {
  #errorsByBot: Fault[][] = [];

  constructor(private readonly setupStore: SetupStore) {
    super();
    setupStore.player.addEventListener("change", () => this.#updateErrors());
  }

  getErrors(botIndex: number): Fault[] {
    return this.#errorsByBot[botIndex] ?? [];
  }

  #updateErrors(): void {
    const { player } = this.setupStore;
    // Reporting the intermediate turns of a seek would cause flicker.
    if (player.progress) return;
    const errorsByBot = player.battle.hasScripts ? player.battle.faults() : [];
    const serializeErrors = (errors: Fault[][]) =>
      JSON.stringify(errors, (name, value) => (name === "source" ? undefined : value));
    const hasChanged = serializeErrors(errorsByBot) !== serializeErrors(this.#errorsByBot);
    this.#errorsByBot = errorsByBot;
    if (hasChanged) this.dispatchEvent(new Event("change"));
  }
}
