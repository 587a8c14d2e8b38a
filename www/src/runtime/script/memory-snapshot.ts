/** A snapshot of an interpreter's memory, in pages that successive snapshots share. */

export type MemorySnapshot = readonly Int32Array[];

const PAGE_WORD_COUNT = 4096;

/**
 * Returns a snapshot of `memory`. Pages that equal those of `previousSnapshot` are shared and not
 * copied.
 */
export function createSnapshot(
  memory: Int32Array,
  previousSnapshot: MemorySnapshot,
): MemorySnapshot {
  return Array.from({ length: memory.length / PAGE_WORD_COUNT }, (_, pageIndex) => {
    const page = memory.subarray(pageIndex * PAGE_WORD_COUNT, (pageIndex + 1) * PAGE_WORD_COUNT);
    const previousPage = previousSnapshot[pageIndex];
    return previousPage && arePagesEqual(previousPage, page) ? previousPage : page.slice();
  });
}

export function restoreSnapshot(snapshot: MemorySnapshot, memory: Int32Array): void {
  for (const [pageIndex, page] of snapshot.entries()) memory.set(page, pageIndex * PAGE_WORD_COUNT);
}

export function getSnapshotByteLength(snapshot: MemorySnapshot): number {
  return snapshot.length * PAGE_WORD_COUNT * Int32Array.BYTES_PER_ELEMENT;
}

function arePagesEqual(first: Int32Array, second: Int32Array): boolean {
  for (let wordIndex = 0; wordIndex < PAGE_WORD_COUNT; wordIndex++)
    if (first[wordIndex] !== second[wordIndex]) return false;
  return true;
}
