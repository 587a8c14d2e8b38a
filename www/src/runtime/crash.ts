/**
 * Calls `listener` once, on the first uncaught trap or uncaught use of an object that a trap
 * invalidated.
 */
export function addCrashListener(listener: () => void): void {
  const controller = new AbortController();
  const handleError = (error: unknown) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    controller.abort();
    listener();
  };
  addEventListener("error", ({ error }) => handleError(error), { signal: controller.signal });
  addEventListener("unhandledrejection", ({ reason }) => handleError(reason), {
    signal: controller.signal,
  });
}
