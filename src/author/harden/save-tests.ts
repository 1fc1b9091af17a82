import { linkSync, rmSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { fileError } from '../../support/errors.js';
import { listFolder, uniqueName, writeAtomically } from '../../support/files.js';
import { itemAt, required } from '../../support/required.js';
import { type Candidate, describeCandidate } from './candidates.js';
import type { ChosenTest } from './choose-tests.js';
import type { AddedTest } from './result.js';

const labelOf = ({ name, change }: Candidate): string => {
  const words = [
    basename(name, extname(name)),
    ...(change === undefined ? [] : ['line', change.line, change.kind]),
  ].join('-');
  return `catches-${words
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60)}`;
};

/** Writes a file atomically, and never over another one: unlike a rename, a link fails if the name is taken. */
const writeNew = (folder: string, name: string, content: string | Buffer): void => {
  const temporary = join(folder, `.${uniqueName()}.tmp`);
  writeAtomically(temporary, content);
  try {
    linkSync(temporary, join(folder, name));
  } catch (error) {
    throw fileError('usage', 'write', join(folder, name), error);
  } finally {
    rmSync(temporary, { force: true });
  }
};

/** Names each test after what it catches and, unless `dryRun`, writes its `.in`, its `.ans` and a `.desc` that lists its catches. */
export const saveTests = (folder: string, chosen: readonly ChosenTest[], dryRun: boolean): AddedTest[] => {
  const taken = new Set(listFolder(folder).map((file) => basename(file, extname(file)).toLowerCase()));
  return chosen.map(({ counterexample: { input, answer }, caught }) => {
    const label = labelOf(itemAt(caught, 0).candidate);
    let name = label;
    for (let number = 2; taken.has(name); number++) {
      name = `${label}-${number}`;
    }
    taken.add(name);
    const catches = caught.map(({ candidate, verdict }) => `${verdict} ${describeCandidate(candidate)}`);
    if (!dryRun) {
      writeNew(folder, `${name}.desc`, `Added by assize harden. It catches:\n${catches.join('\n')}\n`);
      writeNew(folder, `${name}.in`, input);
      writeNew(folder, `${name}.ans`, required(answer, "a counterexample's answer"));
    }
    return {
      name,
      input: join(folder, `${name}.in`),
      answer: join(folder, `${name}.ans`),
      bytes: input.length,
      catches,
    };
  });
};
