/** The worker pool's scheduling, with fake workers whose messages each test sends. */

import { expect, test } from "@playwright/test";
import { WorkerPool } from "../../www/src/shared/tasks/worker-pool.ts";
import type { PoolMessage, WorkerMessage } from "../../www/src/shared/tasks/worker-protocol.ts";

let workers: FakeWorker[] = [];

class FakeWorker extends EventTarget {
  readonly messages: PoolMessage<number>[] = [];
  isTerminated = false;

  constructor() {
    super();
    workers.push(this);
  }

  get inputs(): number[] {
    return this.messages.flatMap((message) => (message.type === "run" ? message.input : []));
  }

  postMessage(message: PoolMessage<number>): void {
    this.messages.push(message);
  }

  terminate(): void {
    this.isTerminated = true;
  }

  sendMessage(data: WorkerMessage<string>): void {
    this.dispatchEvent(new MessageEvent("message", { data }));
  }

  finishTask(runIndex: number, output: string): void {
    const message = this.messages.filter((candidate) => candidate.type === "run")[runIndex];
    if (!message) throw new Error(`expected a run message at index ${runIndex}`);
    this.sendMessage({ type: "result", taskId: message.taskId, output });
  }

  throwError(message: string): void {
    this.dispatchEvent(Object.assign(new Event("error"), { message }));
  }
}

const FAKE_GLOBALS = {
  Worker: FakeWorker,
  location: { href: "http://localhost/" },
  window: { origin: "http://localhost" },
};

test.beforeEach(() => {
  workers = [];
  Object.assign(globalThis, FAKE_GLOBALS);
});

test.afterEach(() => {
  for (const name of Object.keys(FAKE_GLOBALS)) Reflect.deleteProperty(globalThis, name);
});

function createPool(tasks: number[], workerCount: number) {
  const events: string[] = [];
  const pool = new WorkerPool<number, number, string>({
    workerUrl: "worker.js",
    maxAttempts: 2,
    takeTask: () => tasks.shift(),
    createInput: (task) => task,
    handleOutput: (task, output) => events.push(`${task}: ${output}`),
    handleTaskFailure: (task, reason) => events.push(`${task} failed: ${reason}`),
    handleStartFailure: (reason) => events.push(`start failed: ${reason}`),
  });
  pool.resizePool(workerCount);
  return { pool, events };
}

function startWorker(index: number): FakeWorker {
  const worker = workers[index];
  if (!worker) throw new Error(`expected a worker at index ${index}`);
  worker.sendMessage({ type: "ready" });
  return worker;
}

test("a task is retried on a new worker until maxAttempts", () => {
  const { events } = createPool([0, 1], 1);
  startWorker(0).throwError("first");
  startWorker(1).throwError("second");
  startWorker(2).finishTask(0, "done");
  expect(workers.map(({ inputs }) => inputs)).toEqual([[0], [0], [1]]);
  expect(events).toEqual(["0 failed: second", "1: done"]);
});

test("a worker that fails to start maxAttempts times is removed", () => {
  const { pool, events } = createPool([0], 1);
  workers[0]?.throwError("first");
  workers[1]?.throwError("second");
  expect(events).toEqual(["start failed: second"]);
  expect(pool.workerCount).toBe(0);
});

test("the late result of an aborted task is ignored", () => {
  const { pool, events } = createPool([0, 1], 1);
  const worker = startWorker(0);
  pool.abortTasks((task) => task === 0);
  pool.dispatchTasks();
  worker.finishTask(0, "late");
  worker.finishTask(1, "done");
  expect(worker.messages.map(({ type }) => type)).toEqual(["run", "abort", "run"]);
  expect(events).toEqual(["1: done"]);
});

test("shrinking the pool moves a terminated worker's task to a remaining worker", () => {
  const { pool } = createPool([0, 1, 2], 2);
  const [first, second] = [startWorker(0), startWorker(1)];
  pool.resizePool(1);
  first.finishTask(0, "done");
  expect(second.isTerminated).toBe(true);
  expect(first.inputs).toEqual([0, 1]);
});

test("a worker that starts after setThrottled is throttled before its first task", () => {
  const { pool } = createPool([0], 1);
  pool.setThrottled(true);
  expect(startWorker(0).messages).toMatchObject([{ isThrottled: true }, { input: 0 }]);
});
