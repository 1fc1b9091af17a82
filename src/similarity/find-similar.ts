import type { Language } from '../languages/language.js';
import type { SourceFile } from '../languages/source-file.js';
import type { SimilarPair } from '../model/similarity.js';
import { groupBy } from '../support/group-by.js';
import { itemAt } from '../support/required.js';
import { compareGroup } from './compare-group.js';
import type { ComparedSource } from './find-pairs.js';
import { lexiconOf } from './lexicons.js';

export interface Comparison {
  /** A problem's id. */
  problem: string;
  sources: readonly (ComparedSource & { language: Language })[];
  /** Code that everyone was given, in any language. */
  starter: readonly SourceFile[];
  signal?: AbortSignal | undefined;
  onProgress?: ((event: ComparingEvent) => void) | undefined;
}

/** Counts the sources of a problem that have been read. */
export interface ComparingEvent {
  type: 'comparing';
  problem: string;
  done: number;
  total: number;
}

export const byScore = (first: { score: number }, second: { score: number }): number => second.score - first.score;

/** The pairs of contestants whose sources for one problem are similar, and notes on what the list may lack. */
export const findSimilar = async ({
  problem,
  sources,
  starter,
  signal,
  onProgress,
}: Comparison): Promise<{ pairs: SimilarPair[]; notes: string[] }> => {
  const pairs: SimilarPair[] = [];
  const notes: string[] = [];
  let done = 0;
  const onRead = (): void => onProgress?.({ type: 'comparing', problem, done: ++done, total: sources.length });
  for (const [name, group] of groupBy(sources, ({ language }) => lexiconOf(language).name)) {
    const reading = lexiconOf(itemAt(group, 0).language);
    const found = await compareGroup({ reading, sources: group, starter, signal, onRead });
    pairs.push(...found.pairs.map((pair) => ({ problem, ...pair })));
    notes.push(...found.notes.map((note) => `${problem}, ${name}: ${note}`));
  }
  return { pairs: pairs.sort(byScore), notes };
};
