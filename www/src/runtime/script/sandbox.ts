/**
 * The sandbox in which scripts run: the JavaScript implementation of the bots crate's
 * `ScriptBackend`.
 *
 * A running VM has an interpreter. A VM in a checkpoint has only a memory snapshot.
 */

import guestCode from "../../../../sdk/javascript/generated/guest.js?raw";
import { EXIT_STATUS_FAILED } from "../../../generated/protocol.ts";
import { readLocalFile } from "../../shared/tasks/loading.ts";
import { type CallResult, type GuestAddresses, Interpreter } from "./interpreter.ts";
import type { MemorySnapshot } from "./memory-snapshot.ts";
import { stripTypes } from "./strip.ts";

const MAX_POOLED_INTERPRETERS = 8;

export async function openSandbox(
  wasm: string | URL | BufferSource = new URL("../../../generated/quickjs.wasm", import.meta.url),
): Promise<Sandbox> {
  return new Sandbox(await WebAssembly.compile(await loadWasmBytes(wasm)));
}

async function loadWasmBytes(wasm: string | URL | BufferSource): Promise<BufferSource> {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return wasm;
  const url = new URL(wasm, globalThis.document?.baseURI);
  return readLocalFile(url) ?? fetchBytes(url);
}

async function fetchBytes(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} returned HTTP status ${response.status}`);
  return response.arrayBuffer();
}

export class Sandbox {
  readonly #vms = new Map<number, Interpreter | MemorySnapshot>();
  readonly #interpreterPool: Interpreter[] = [];
  readonly #guest: GuestAddresses;
  readonly #initialSnapshot: MemorySnapshot;
  #lastVmId = 0;

  constructor(private readonly module: WebAssembly.Module) {
    const interpreter = new Interpreter(module);
    this.#guest = interpreter.bootGuest(guestCode);
    this.#initialSnapshot = interpreter.saveSnapshot();
    this.#interpreterPool.push(interpreter);
  }

  create(): number {
    return this.#addVm(this.#initialSnapshot);
  }

  copy(vmId: number): number {
    const vm = this.#getVm(vmId);
    if (vm instanceof Interpreter) this.#vms.set(vmId, vm.saveSnapshot());
    return this.#addVm(vm);
  }

  free(vmId: number): void {
    const vm = this.#getVm(vmId);
    this.#vms.delete(vmId);
    if (!(vm instanceof Interpreter)) return;
    if (this.#interpreterPool.push(vm) > MAX_POOLED_INTERPRETERS) this.#interpreterPool.shift();
  }

  freeAll(): void {
    this.#vms.clear();
  }

  run(
    vmId: number,
    source: string | undefined,
    numbers: Float64Array,
    maxSteps: number,
  ): string | undefined {
    const interpreter = this.#activateVm(vmId);
    const result =
      source === undefined
        ? interpreter.callGuest(this.#guest, numbers, maxSteps)
        : this.#evaluateSource(interpreter, source, maxSteps);
    numbers[0] = result.exitStatus;
    numbers[1] = result.steps;
    numbers[2] = interpreter.snapshotByteLength;
    numbers[3] = result.line;
    return result.text || undefined;
  }

  #evaluateSource(interpreter: Interpreter, source: string, maxSteps: number): CallResult {
    let code: string;
    try {
      code = stripTypes(source);
    } catch (error) {
      const { message, loc } = error as Error & { loc?: { line: number } };
      const reason =
        error instanceof SyntaxError
          ? message.replace(/ \(\d+:\d+\)$/, "")
          : "The source is nested too deeply";
      return {
        exitStatus: EXIT_STATUS_FAILED,
        steps: 0,
        line: loc?.line ?? 0,
        text: `SyntaxError: ${reason.replaceAll("\n", " ")}`,
      };
    }
    return interpreter.evaluateScript(this.#guest, code, maxSteps);
  }

  #activateVm(vmId: number): Interpreter {
    const vm = this.#getVm(vmId);
    if (vm instanceof Interpreter) return vm;
    const poolIndex = this.#interpreterPool.findLastIndex((pooledInterpreter) =>
      pooledInterpreter.canRestore(vm),
    );
    const [interpreter = new Interpreter(this.module)] =
      poolIndex < 0 ? [] : this.#interpreterPool.splice(poolIndex, 1);
    interpreter.restoreMemory(vm);
    this.#vms.set(vmId, interpreter);
    return interpreter;
  }

  #addVm(vm: Interpreter | MemorySnapshot): number {
    this.#lastVmId = (this.#lastVmId + 1) >>> 0;
    this.#vms.set(this.#lastVmId, vm);
    return this.#lastVmId;
  }

  #getVm(vmId: number): Interpreter | MemorySnapshot {
    const vm = this.#vms.get(vmId);
    if (!vm) throw new RangeError(`VM ${vmId} has been freed`);
    return vm;
  }
}
