import { mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Problem, TestCase } from '../model/problem.js';
import type { Draft } from './draft-tests.js';

export type Entry = Pick<TestCase, 'name' | 'groups' | 'sample'>;

/** A test whose files are written, under its number. */
export interface Made extends Pick<Draft, 'label' | 'origin' | 'groups'> {
  number: number;
  hash: string;
  bytes: number;
}

/** Samples, then group by group. Smaller inputs come first, so that the first failure is the easiest to read. */
export const arrange = (problem: Problem, made: readonly Made[], folder: string): Entry[] => {
  const firstWith = new Map(made.toReversed().map((test) => [test.hash, test]));
  const kept = made.filter((test) => test.origin !== 'generated' || firstWith.get(test.hash) === test);
  const homeOf = (test: Made): string => (test.origin === 'sample' ? 'sample' : (test.groups[0] ?? 'ungrouped'));
  return [...new Set(['sample', ...problem.groups.map(({ name }) => name), 'ungrouped'])].flatMap((home) => {
    const tests = kept.filter(
      (test) => homeOf(test) === home && (test.groups.length > 0 || test.origin !== 'generated'),
    );
    const width = Math.max(2, String(tests.length).length);
    return (home === 'sample' ? tests : tests.toSorted((a, b) => a.bytes - b.bytes)).map((test, index) => {
      const name =
        home === 'sample' ? `sample/${test.label}` : `${home}/${String(index + 1).padStart(width, '0')}-${test.label}`;
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      for (const ending of ['.in', '.ans']) {
        renameSync(join(folder, test.number + ending), join(folder, name + ending));
      }
      return { name, groups: test.groups, sample: test.origin === 'sample' };
    });
  });
};
