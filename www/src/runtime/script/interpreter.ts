/**
 * One instance of QuickJS, as instrumented with a step counter by `crates/xtask`.
 *
 * Its imports are stubs, so a script can access only its own memory. The package's wrapper is not
 * used, because it restores a snapshot only asynchronously.
 */

import {
  EXIT_STATUS_FAILED,
  EXIT_STATUS_INTERRUPTED,
  EXIT_STATUS_RETURNED,
} from "../../../generated/protocol.ts";
import {
  createSnapshot,
  getSnapshotByteLength,
  type MemorySnapshot,
  restoreSnapshot,
} from "./memory-snapshot.ts";

const MEMORY_LIMIT_MB = 16;
/** The QuickJS stack is below this address, and holds no data between calls. */
const STACK_BYTES = 1 << 20;
/** The usable stack size, which is small enough that no browser's native stack overflows first. */
const STACK_LIMIT_BYTES = 96 << 10;
/** A script that cannot be interrupted is terminated after this multiple of its step budget. */
const HARD_LIMIT_FACTOR = 5;
/** `eval`, `RegExp`, `JSON`, `Proxy`, `Map` and `Set`, typed arrays, promises and `BigInt`. */
const INTRINSICS = 0b1_1111_1110;
const BOOT_STEP_BUDGET = 1 << 30;
const WASM_PAGE_BYTES = 1 << 16;
const MAX_MESSAGE_LENGTH = 300;

export interface CallResult {
  exitStatus:
    | typeof EXIT_STATUS_RETURNED
    | typeof EXIT_STATUS_INTERRUPTED
    | typeof EXIT_STATUS_FAILED;
  steps: number;
  /** The line at which the script stopped, or 0. */
  line: number;
  /** One line for each log entry, followed by the error message of a failure. */
  text: string;
}

/** Memory addresses that are the same in every interpreter restored from one `bootGuest` call. */
export interface GuestAddresses {
  dispatch: number;
  undefinedValue: number;
  numbers: number;
  text: number;
}

type ExportName =
  | "_initialize"
  | `wasm_${"malloc" | "free"}`
  | `qjs_set_${"memory_limit" | "max_stack_size" | "interrupt_handler"}`
  | `qjs_get_${"exception" | "prop_string" | "string" | "array_buffer" | "undefined"}`
  | `qjs_${"init2" | "eval" | "call" | "is_exception" | "free_value" | "free_cstring"}`;

type QuickJsExports = Record<ExportName, (...values: number[]) => number> & {
  memory: WebAssembly.Memory;
  __stack_pointer: { value: number };
  steps: { value: number };
};

export class Interpreter {
  readonly #wasm: QuickJsExports;
  /** The snapshot that was last saved or restored. */
  #lastSnapshot: MemorySnapshot = [];
  /** The script is interrupted when at most this many steps remain. */
  #reservedSteps = 0;
  #wasInterrupted = false;

  constructor(module: WebAssembly.Module) {
    const imports: Record<string, Record<string, () => number>> = {};
    for (const { module: namespace, name } of WebAssembly.Module.imports(module)) {
      imports[namespace] = {
        ...imports[namespace],
        [name]: name === "host_interrupt" ? () => this.#handleInterrupt() : () => 0,
      };
    }
    this.#wasm = new WebAssembly.Instance(module, imports).exports as unknown as QuickJsExports;
  }

  /** The size in bytes of a snapshot of this interpreter. */
  get snapshotByteLength(): number {
    return this.#wasm.memory.buffer.byteLength - STACK_BYTES;
  }

  /** Starts QuickJS, and runs `code`, whose value holds the guest's exports. */
  bootGuest(code: string): GuestAddresses {
    const wasm = this.#wasm;
    wasm.steps.value = BOOT_STEP_BUDGET;
    wasm._initialize();
    wasm.qjs_init2(INTRINSICS);
    wasm.qjs_set_memory_limit(MEMORY_LIMIT_MB << 20);
    wasm.qjs_set_max_stack_size(STACK_LIMIT_BYTES);
    wasm.qjs_set_interrupt_handler(1);
    const guestExports = this.#evaluateCode(code, "guest");
    if (wasm.qjs_is_exception(guestExports))
      throw new Error(this.#readString(wasm.qjs_get_exception()));
    const getBufferAddress = (name: string) =>
      wasm.qjs_get_array_buffer(this.#getProperty(guestExports, name), wasm.wasm_malloc(4));
    return {
      dispatch: this.#getProperty(guestExports, "dispatchRequest"),
      undefinedValue: wasm.qjs_get_undefined(),
      numbers: getBufferAddress("numberBuffer"),
      text: getBufferAddress("textBuffer"),
    };
  }

  saveSnapshot(): MemorySnapshot {
    this.#lastSnapshot = createSnapshot(
      new Int32Array(this.#wasm.memory.buffer, STACK_BYTES),
      this.#lastSnapshot,
    );
    return this.#lastSnapshot;
  }

  /**
   * Returns whether `snapshot` is at least as large as this memory. Memory cannot shrink, and its
   * size affects QuickJS's allocations and therefore step counts.
   */
  canRestore(snapshot: MemorySnapshot): boolean {
    return this.snapshotByteLength <= getSnapshotByteLength(snapshot);
  }

  restoreMemory(snapshot: MemorySnapshot): void {
    const { memory, __stack_pointer } = this.#wasm;
    if (this.snapshotByteLength < getSnapshotByteLength(snapshot))
      memory.grow((getSnapshotByteLength(snapshot) - this.snapshotByteLength) / WASM_PAGE_BYTES);
    restoreSnapshot(snapshot, new Int32Array(memory.buffer, STACK_BYTES));
    __stack_pointer.value = STACK_BYTES;
    this.#lastSnapshot = snapshot;
  }

  evaluateScript(guest: GuestAddresses, code: string, maxSteps: number): CallResult {
    return this.#runWithStepLimit(guest, maxSteps, () => this.#evaluateCode(code, "script"));
  }

  /** Passes `numbers` to the guest, and overwrites it with the guest's response. */
  callGuest(guest: GuestAddresses, numbers: Float64Array, maxSteps: number): CallResult {
    const wasm = this.#wasm;
    new Float64Array(wasm.memory.buffer, guest.numbers, numbers.length).set(numbers);
    const result = this.#runWithStepLimit(guest, maxSteps, () =>
      wasm.qjs_call(guest.dispatch, guest.undefinedValue, 0, 0),
    );
    numbers.set(new Float64Array(wasm.memory.buffer, guest.numbers, numbers.length));
    return result;
  }

  #runWithStepLimit(guest: GuestAddresses, maxSteps: number, callback: () => number): CallResult {
    const wasm = this.#wasm;
    const result: CallResult = {
      exitStatus: EXIT_STATUS_RETURNED,
      steps: maxSteps,
      line: 0,
      text: "",
    };
    this.#reservedSteps = HARD_LIMIT_FACTOR * Math.max(maxSteps, 1_000_000);
    this.#wasInterrupted = false;
    wasm.steps.value = this.#reservedSteps + maxSteps;
    try {
      const value = callback();
      const hasThrown = wasm.qjs_is_exception(value);
      wasm.qjs_free_value(value);
      if (hasThrown) Object.assign(result, this.#readException());
      result.steps = this.#reservedSteps + maxSteps - wasm.steps.value;
    } catch (trap) {
      result.exitStatus = EXIT_STATUS_FAILED;
      if (wasm.steps.value < 0)
        result.text = "The script took far too many steps in one call. Check for an infinite loop.";
      else
        result.text =
          trap instanceof WebAssembly.RuntimeError
            ? `The script crashed the interpreter.`
            : explainError("call stack");
    }
    result.text = this.#takeText(guest) + result.text;
    return result;
  }

  #handleInterrupt(): number {
    this.#wasInterrupted ||= this.#wasm.steps.value <= this.#reservedSteps;
    return Number(this.#wasInterrupted);
  }

  #readException(): Omit<CallResult, "steps"> {
    const wasm = this.#wasm;
    const [wasInterrupted, error] = [this.#wasInterrupted, wasm.qjs_get_exception()];
    // Formatting an error allocates memory, and the error may be that memory is exhausted.
    wasm.qjs_set_memory_limit((MEMORY_LIMIT_MB + 1) << 20);
    const [message, stack] = [this.#readString(error), this.#getProperty(error, "stack")];
    const line = Number(/\bscript:(\d+)/.exec(this.#readString(stack))?.[1] ?? 0);
    for (const value of [stack, error]) wasm.qjs_free_value(value);
    wasm.qjs_set_memory_limit(MEMORY_LIMIT_MB << 20);
    if (wasInterrupted) return { exitStatus: EXIT_STATUS_INTERRUPTED, line, text: "" };
    return {
      exitStatus: EXIT_STATUS_FAILED,
      line,
      text: explainError(message.slice(0, MAX_MESSAGE_LENGTH).replaceAll("\n", " ")),
    };
  }

  /** Returns and clears the guest's text buffer, whose first UTF-16 code unit is the length. */
  #takeText(guest: GuestAddresses): string {
    const { buffer } = this.#wasm.memory;
    const lengthView = new Uint16Array(buffer, guest.text, 1);
    const length = lengthView[0] ?? 0;
    lengthView[0] = 0;
    return length ? String.fromCharCode(...new Uint16Array(buffer, guest.text + 2, length)) : "";
  }

  #evaluateCode(code: string, file: string): number {
    return this.#withCString(code, (text, length) =>
      this.#withCString(file, (name) => this.#wasm.qjs_eval(text, length, name, 0)),
    );
  }

  #getProperty(value: number, name: string): number {
    return this.#withCString(name, (key) => this.#wasm.qjs_get_prop_string(value, key));
  }

  #withCString(text: string, callback: (address: number, length: number) => number): number {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const address = this.#wasm.wasm_malloc(bytes.length);
    new Uint8Array(this.#wasm.memory.buffer).set(bytes, address);
    const result = callback(address, bytes.length - 1);
    this.#wasm.wasm_free(address);
    return result;
  }

  #readString(value: number): string {
    const address = this.#wasm.qjs_get_string(value);
    if (!address) return "";
    const bytes = new Uint8Array(this.#wasm.memory.buffer).subarray(address, address + 4096);
    const text = new TextDecoder().decode(bytes).split("\0", 1)[0] ?? "";
    this.#wasm.qjs_free_cstring(address);
    return text;
  }
}

const HOST_GLOBAL_ERROR_PATTERN =
  /^ReferenceError: (fetch|XMLHttpRequest|WebSocket|document|window|self|navigator|location|\w+Storage|indexedDB|Date|performance|set(Timeout|Interval)|require|process|importScripts) is not/;

/**
 * Returns QuickJS's `message`, with a cause and a correction for errors that are unclear to a
 * beginner.
 */
function explainError(message: string): string {
  if (/out of memory/.test(message))
    return `The script ran out of memory. The limit is ${MEMORY_LIMIT_MB} MB.`;
  if (/call stack/i.test(message))
    return "Stack overflow: the script's calls are nested too deeply. Check for infinite recursion.";
  if (HOST_GLOBAL_ERROR_PATTERN.test(message))
    return `${message}. A script has no page, network, storage or clock.`;
  return message || "The script threw a value that cannot be converted to a string.";
}
