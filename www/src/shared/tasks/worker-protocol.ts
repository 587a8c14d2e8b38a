/**
 * The messages between a `WorkerPool` and its workers, and the worker's side of that protocol.
 *
 * A worker has at most one task. An uncaught error reaches the pool as a failure of the worker.
 */

export type PoolMessage<Input> =
  | { type: "run"; taskId: number; input: Input }
  | { type: "abort" }
  | { type: "throttle"; isThrottled: boolean };

export type WorkerMessage<Output> =
  { type: "ready" | "heartbeat" } | { type: "result"; taskId: number; output: Output };

export interface TaskContext {
  /** Aborts when the pool no longer needs the task's output. */
  signal: AbortSignal;
  /** Returns whether the task should leave CPU time to the page. */
  isThrottled(): boolean;
  /** Restarts the pool's timeout. It is rate-limited, so a task may call it often. */
  sendHeartbeat(): void;
}

const HEARTBEAT_INTERVAL_MS = 500;

/** Reports this worker as ready, and calls `runTask` for each task that its pool sends. */
export function serveTasks<Input, Output>(
  runTask: (input: Input, context: TaskContext) => Promise<Output>,
): void {
  const sendMessage = (message: WorkerMessage<Output>) => postMessage(message);
  let taskController: AbortController | undefined;
  let isThrottled = false;
  let lastHeartbeatMs = 0;
  const sendHeartbeat = () => {
    if (performance.now() - lastHeartbeatMs < HEARTBEAT_INTERVAL_MS) return;
    lastHeartbeatMs = performance.now();
    sendMessage({ type: "heartbeat" });
  };
  addEventListener("message", ({ data: message }: MessageEvent<PoolMessage<Input>>) => {
    if (message.type === "throttle") {
      isThrottled = message.isThrottled;
    } else if (message.type === "abort") {
      taskController?.abort();
    } else {
      taskController = new AbortController();
      const { signal } = taskController;
      // An unhandled rejection would not reach the page, but `reportError` does.
      runTask(message.input, { signal, isThrottled: () => isThrottled, sendHeartbeat }).then(
        (output) => sendMessage({ type: "result", taskId: message.taskId, output }),
        (error) => signal.aborted || reportError(error),
      );
    }
  });
  sendMessage({ type: "ready" });
}
