import { basename, extname } from 'node:path';
import type { ProblemSpec } from '../../model/problem.js';
import type { JudgeResult } from '../../model/result.js';
import { isPassFail } from './data.js';
import { cannotExport, type Entry, legalName, type PackageVersion, yamlEntry } from './entry.js';
import type { Example } from './examples.js';
import { sourceEntries } from './programs.js';

/** The format has no verdict for too much memory or output. A program that passes either limit is killed. */
const FOLDERS: Readonly<Record<Example['verdict'], string>> = {
  AC: 'accepted',
  WA: 'wrong_answer',
  TLE: 'time_limit_exceeded',
  RTE: 'run_time_error',
  MLE: 'run_time_error',
  OLE: 'run_time_error',
};

/** Our folders promise only the first failure, and the format's would forbid another kind of failure later. */
const FIRST_FAILURE_ONLY = { permitted: ['AC', 'WA', 'TLE', 'RTE'] };

const passesAGroup = ({ groups }: JudgeResult): boolean =>
  groups.some(({ verdict, score }) => verdict === 'AC' || score > 0);

const folderOf = ({ verdict, result }: Example, version: PackageVersion): string => {
  if (version === 'legacy') {
    return verdict !== 'AC' && result && passesAGroup(result) ? 'partially_accepted' : FOLDERS[verdict];
  }
  // Judges differ on whether too much output is a crash or a wrong answer.
  return verdict === 'OLE' ? 'rejected' : FOLDERS[verdict];
};

/** The class that holds `main`. */
const javaClassOf = (text: string): string | undefined => {
  const before = text.slice(0, text.search(/\bvoid\s+main\s*\(/));
  return [...before.matchAll(/^(?:(?:public|final)\s+)*class\s+(\w+)/gm)].at(-1)?.[1];
};

const fileAt = (
  stem: string,
  { source }: Example,
  version: PackageVersion,
): { path: string; entries: Entry[]; entrypoint?: string | undefined } => {
  const [first, ...rest] = source.files;
  const { path: main, text } = first!;
  if (source.language === 'java') {
    // A public class must keep its file's name, so each gets a folder.
    const own = /^public\s+(?:final\s+)?class\s+(\w+)/m.exec(text)?.[1] ?? javaClassOf(text) ?? 'Main';
    const files = rest.length > 0 ? source.files : [{ path: `${own}.java`, text }];
    return { path: stem, entries: sourceEntries(stem, { ...source, files }), entrypoint: javaClassOf(text) };
  }
  // Without this line, legacy may take it for Python 2.
  const needsShebang = version === 'legacy' && extname(main) === '.py' && !/^#!.*python3/.test(text);
  const start = { path: main, text: (needsShebang ? '#!/usr/bin/env python3\n' : '') + text };
  if (rest.length > 0) {
    const entrypoint = /\.(py|js)$/.test(main) ? main : undefined;
    return { path: stem, entries: sourceEntries(stem, { ...source, files: [start, ...rest] }), entrypoint };
  }
  const path = stem + extname(main).replace(/^\.[cm]([jt]s)$/, '.$1');
  return { path, entries: [{ ...start, path }] };
};

export const submissionEntries = (
  problem: ProblemSpec,
  examples: readonly Example[],
  version: PackageVersion,
): Entry[] => {
  if (!examples.some(({ verdict }) => verdict === 'AC')) {
    cannotExport(
      `${problem.id} without an accepted solution`,
      'Put one that uses the standard streams in solutions/accepted/.',
    );
  }
  const taken = new Set<string>();
  const notes: Record<string, object> = {};
  const entries = examples.flatMap((example) => {
    const folder = folderOf(example, version);
    const stem = `submissions/${folder}/${legalName(basename(example.name, extname(example.name)))}`;
    let filed = fileAt(stem, example, version);
    for (let copy = 2; taken.has(basename(filed.path).toLowerCase()); copy++) {
      filed = fileAt(`${stem}-${copy}`, example, version);
    }
    taken.add(basename(filed.path).toLowerCase());
    if (folder !== 'accepted' && folder !== 'rejected') {
      notes[folder] = FIRST_FAILURE_ONLY;
    }
    const score = isPassFail(problem) ? undefined : example.result?.score;
    // Ours is rounded to four places.
    const stated = typeof score === 'number' && !Number.isInteger(score) ? [score - 1e-3, score + 1e-3] : score;
    if (filed.entrypoint !== undefined || stated !== undefined) {
      notes[filed.path.slice('submissions/'.length)] = { entrypoint: filed.entrypoint, score: stated };
    }
    return filed.entries;
  });
  return version === 'legacy' || Object.keys(notes).length === 0
    ? entries
    : [...entries, yamlEntry('submissions/submissions.yaml', notes)];
};
