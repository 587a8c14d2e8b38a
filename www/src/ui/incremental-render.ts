/** Renders a large part of a page incrementally, to avoid long tasks. */

import { waitForNextTask } from "../shared/tasks/scheduler.ts";

let queueTail: Promise<unknown> = Promise.resolve();

/**
 * Runs `operation` in a separate task after all queued operations, and forces a layout in the next
 * task.
 */
export function enqueueRender<T>(operation: () => T): Promise<T> {
  const result = queueTail.then(waitForNextTask).then(operation);
  // Otherwise the next frame would lay out the results of many operations in one long task.
  queueTail = result.then(waitForNextTask, waitForNextTask).then(() => document.body.offsetTop);
  return result;
}

/**
 * Waits for the operations that the current task enqueues, and for any that those enqueue in turn.
 */
export async function waitForRenderQueue(): Promise<void> {
  await waitForNextTask();
  for (let awaitedTail: unknown; awaitedTail !== queueTail; await awaitedTail)
    awaitedTail = queueTail;
}

/**
 * Appends `element` to `parent`, and shows it once each descendant has completed its first update.
 */
export async function appendIncrementally(parent: ParentNode, element: HTMLElement): Promise<void> {
  element.classList.add("rendering-incrementally");
  parent.append(element);
  await waitForRenderQueue();
  element.classList.remove("rendering-incrementally");
  await new Promise(requestAnimationFrame);
}
