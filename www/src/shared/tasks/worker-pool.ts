/**
 * Runs tasks in module workers that call `serveTasks`, one task per worker at a time. The workers
 * share no memory, so any static host works.
 *
 * A worker that throws or times out is replaced, and its task is retried. Each task that is not
 * aborted ends in exactly one call of `handleOutput` or `handleTaskFailure`.
 */

import type { PoolMessage, WorkerMessage } from "./worker-protocol.ts";

/**
 * Timeouts are counted in ticks and not in clock time, which also advances while the computer
 * sleeps.
 */
const WATCHDOG_INTERVAL_MS = 1000;

export interface WorkerPoolOptions<Task, Input, Output> {
  workerUrl: string;
  /** The maximum attempts at each task, and at starting each worker. */
  maxAttempts: number;
  /** The maximum time between a worker's messages. Without it, workers never time out. */
  timeoutSeconds?: { starting: number; running: number };
  /** Returns the next task for an idle worker, or `undefined` if there is none yet. */
  takeTask(): Task | undefined;
  createInput(task: Task): Input;
  handleOutput(task: Task, output: Output): void;
  /** Called when a worker has failed on each of the `maxAttempts` attempts at `task`. */
  handleTaskFailure(task: Task, reason: string): void;
  /** Called when a worker could not be started, which reduces `workerCount` by one. */
  handleStartFailure(reason: string): void;
}

interface TaskEntry<Task> {
  id: number;
  task: Task;
  failureCount: number;
}

interface WorkerHandle<Task> {
  /** `undefined` if the browser failed to construct the worker. */
  worker: Worker | undefined;
  isReady: boolean;
  /** The consecutive failed starts of the workers that this one replaces. */
  failedStartCount: number;
  ticksSinceLastMessage: number;
  entry?: TaskEntry<Task>;
}

export class WorkerPool<Task, Input, Output> {
  readonly #handles = new Set<WorkerHandle<Task>>();
  #retryQueue: TaskEntry<Task>[] = [];
  #lastTaskId = 0;
  #isThrottled = false;
  #watchdogTimer: ReturnType<typeof setInterval> | undefined;
  readonly #options: WorkerPoolOptions<Task, Input, Output>;

  /** The pool has no workers until `resizePool` is called. */
  constructor(options: WorkerPoolOptions<Task, Input, Output>) {
    this.#options = options;
  }

  get workerCount(): number {
    return this.#handles.size;
  }

  /** The tasks that are running or waiting for a retry. */
  get pendingTasks(): Task[] {
    const runningEntries = [...this.#handles].flatMap(({ entry }) => entry ?? []);
    return [...runningEntries, ...this.#retryQueue].map(({ task }) => task);
  }

  /** Starts or terminates workers. The task of a terminated worker waits for another one. */
  resizePool(workerCount: number): void {
    for (const handle of [...this.#handles].slice(workerCount)) {
      this.#removeWorker(handle);
      if (handle.entry) this.#retryQueue.push(handle.entry);
    }
    while (this.#handles.size < workerCount) this.#spawnWorker(0);
    clearInterval(this.#watchdogTimer);
    const { timeoutSeconds } = this.#options;
    if (timeoutSeconds && workerCount > 0) {
      const checkTimeouts = () => this.#checkTimeouts(timeoutSeconds);
      this.#watchdogTimer = setInterval(checkTimeouts, WATCHDOG_INTERVAL_MS);
    }
    this.dispatchTasks();
  }

  /** Gives a task to each idle worker. Call it when `takeTask` may have new tasks. */
  dispatchTasks(): void {
    for (const handle of this.#handles) {
      if (!handle.isReady || handle.entry) continue;
      handle.entry = this.#retryQueue.pop() ?? this.#takeNewEntry();
      if (!handle.entry) return;
      const { id, task } = handle.entry;
      this.#sendMessage(handle, {
        type: "run",
        taskId: id,
        input: this.#options.createInput(task),
      });
    }
  }

  /** Aborts the pending tasks for which `shouldAbort` returns `true`, and keeps their workers. */
  abortTasks(shouldAbort: (task: Task) => boolean): void {
    this.#retryQueue = this.#retryQueue.filter(({ task }) => !shouldAbort(task));
    for (const handle of this.#handles) {
      if (!handle.entry || !shouldAbort(handle.entry.task)) continue;
      handle.entry = undefined;
      this.#sendMessage(handle, { type: "abort" });
    }
  }

  /** Sets what `TaskContext.isThrottled` returns in current and future workers. */
  setThrottled(isThrottled: boolean): void {
    if (isThrottled === this.#isThrottled) return;
    this.#isThrottled = isThrottled;
    for (const handle of this.#handles)
      if (handle.isReady) this.#sendMessage(handle, { type: "throttle", isThrottled });
  }

  #takeNewEntry(): TaskEntry<Task> | undefined {
    const task = this.#options.takeTask();
    return task === undefined ? undefined : { id: ++this.#lastTaskId, task, failureCount: 0 };
  }

  #sendMessage({ worker }: WorkerHandle<Task>, message: PoolMessage<Input>): void {
    worker?.postMessage(message);
  }

  #spawnWorker(failedStartCount: number): void {
    const handle: WorkerHandle<Task> = {
      worker: startWorker(this.#options.workerUrl, (reason) => this.#replaceWorker(handle, reason)),
      isReady: false,
      failedStartCount,
      ticksSinceLastMessage: 0,
    };
    this.#handles.add(handle);
    handle.worker?.addEventListener("message", ({ data }: MessageEvent<WorkerMessage<Output>>) =>
      this.#handleMessage(handle, data),
    );
  }

  /** Returns `false` if the worker was already removed. */
  #removeWorker(handle: WorkerHandle<Task>): boolean {
    handle.worker?.terminate();
    return this.#handles.delete(handle);
  }

  #handleMessage(handle: WorkerHandle<Task>, message: WorkerMessage<Output>): void {
    if (!this.#handles.has(handle)) return;
    const { entry } = handle;
    handle.ticksSinceLastMessage = 0;
    if (message.type === "ready") {
      handle.isReady = true;
      if (this.#isThrottled) this.#sendMessage(handle, { type: "throttle", isThrottled: true });
      this.dispatchTasks();
    } else if (message.type === "result" && message.taskId === entry?.id) {
      handle.entry = undefined;
      this.#options.handleOutput(entry.task, message.output);
      this.dispatchTasks();
    }
  }

  #checkTimeouts(timeoutSeconds: { starting: number; running: number }): void {
    for (const handle of [...this.#handles]) {
      if (handle.isReady && !handle.entry) continue;
      const timeoutMs = 1000 * timeoutSeconds[handle.isReady ? "running" : "starting"];
      if (++handle.ticksSinceLastMessage * WATCHDOG_INTERVAL_MS > timeoutMs)
        this.#replaceWorker(handle, "the worker timed out");
    }
  }

  #replaceWorker(handle: WorkerHandle<Task>, reason: string): void {
    if (!this.#removeWorker(handle)) return;
    const { maxAttempts } = this.#options;
    const failedStartCount = handle.isReady ? 0 : handle.failedStartCount + 1;
    if (failedStartCount < maxAttempts) this.#spawnWorker(failedStartCount);
    else this.#options.handleStartFailure(reason);

    const { entry } = handle;
    if (!entry) return;
    if (++entry.failureCount < maxAttempts) this.#retryQueue.push(entry);
    else this.#options.handleTaskFailure(entry.task, reason);
    this.dispatchTasks();
  }
}

/**
 * Starts the module at `url`, and calls `onError` asynchronously for every failure of the worker.
 * Returns `undefined` if the browser refuses to construct it.
 */
function startWorker(url: string, onError: (reason: string) => void): Worker | undefined {
  // A sandboxed frame has an opaque origin, which can start only a `data:` worker.
  const source = `import ${JSON.stringify(new URL(url, location.href))};`;
  const isSandboxed = window.origin === "null";
  const workerUrl = isSandboxed ? `data:text/javascript,${encodeURIComponent(source)}` : url;
  try {
    const worker = new Worker(workerUrl, { type: "module" });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      onError(event.message || "its script could not be loaded.");
    });
    return worker;
  } catch (error) {
    queueMicrotask(() => onError(error instanceof Error ? error.message : String(error)));
    return undefined;
  }
}
