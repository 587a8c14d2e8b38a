/**
 * The numbers that the guest exchanges with the host. The host writes a request from index 0, and
 * the guest overwrites it with the response.
 *
 * Invariant: only this module moves the read offset or accesses the buffer's values.
 */

import { HEADER_LENGTH } from "../generated/protocol.ts";

/** Exceeds the longest request, and the header plus `MAX_GRAPHICS_VALUES`. */
const BUFFER_LENGTH = 12_288;

const numbers = new Float64Array(BUFFER_LENGTH);
let readOffset = 0;

/** The memory that the host reads and writes. */
export const numberBuffer = numbers.buffer;

/** Starts to read a new request, and returns its opcode. */
export function readOpcode(): number {
  readOffset = 1;
  return numbers[0] as number;
}

export function readNumber(): number {
  return numbers[readOffset++] as number;
}

/** Returns a copy of the next `count` values, which later requests do not overwrite. */
export function readValues(count: number): Float64Array {
  readOffset += count;
  return numbers.slice(readOffset - count, readOffset);
}

/** Fills `destination` with the next values. */
export function readInto(destination: Float64Array): void {
  destination.set(numbers.subarray(readOffset, readOffset + destination.length));
  readOffset += destination.length;
}

/** Returns one copy of the next two lists, each of which starts with its number of values. */
export function readListPair(): Float64Array {
  const start = readOffset;
  readOffset += 1 + (numbers[readOffset] as number);
  readOffset += 1 + (numbers[readOffset] as number);
  return numbers.slice(start, readOffset);
}

export function skipValues(count: number): void {
  readOffset += count;
}

/** Writes `values` at index `offset` of the response. */
export function writeResponse(values: ArrayLike<number>, offset: number): void {
  numbers.set(values, HEADER_LENGTH + offset);
}

/** Writes a response that is one number. Uses fewer steps than `writeResponse`. */
export function writeResponseNumber(value: number): void {
  numbers[HEADER_LENGTH] = value;
}
