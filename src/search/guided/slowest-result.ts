// What a search says about the input that a program took longest on.
import { excerpt } from '../../judge/excerpt.js';
import type { Excerpt } from '../../model/result.js';
import type { SearchResult } from '../counterexample-search.js';
import type { Tally } from '../find-failure.js';
import { notesOnSource } from '../input-source.js';
import type { Oracle } from '../oracle.js';

export interface SlowestInput {
  cpuMs: number;
  bytes: number;
  /** A short printable view. */
  excerpt: Excerpt;
  /** The files that `save` wrote. */
  saved: string[];
}

export const describeSlowest = ({ trial, cpuMs }: NonNullable<Tally['slowest']>, saved: string[]): SlowestInput => ({
  cpuMs,
  bytes: trial.input.length,
  excerpt: excerpt(trial.input),
  saved,
});

/** A runtime may take this long to start. */
const START_MS = 200;

/** Whether a search for a slower input has a fair chance of passing the limit. */
export const isNearTimeLimit = ({ slowest }: Tally, { problem }: Oracle): boolean =>
  (slowest?.cpuMs ?? 0) > Math.max(START_MS, problem.limits.timeMs / 4);

export const notesOnSlowest = ({ failing }: SearchResult, { source }: Oracle): string[] => [
  ...notesOnSource(source),
  ...(failing ? ['Running times steered this search, so a replay may find another input.'] : []),
];
