/** The roles of a chain entry's parts. `wavebreak.js` released both names as types. */

export const JOBS = ["radar", "drive", "gun"] as const;
export type Job = (typeof JOBS)[number];
