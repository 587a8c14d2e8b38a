/** An observable plain value, which dispatches `change` on every update. */

export class Store<T extends object> extends EventTarget {
  constructor(private currentValue: T) {
    super();
  }

  get value(): Readonly<T> {
    return this.currentValue;
  }

  updateValue(changes: Partial<T>): void {
    this.currentValue = { ...this.currentValue, ...changes };
    this.dispatchEvent(new Event("change"));
  }
}
