// A problem of Library Checker: info.toml, generators in gen/, and a reference in sol/.

import { basename, resolve } from 'node:path';
import { BLANK_PROBLEM, type ProblemSpec } from '../../model/problem.js';
import { GIB, MIB } from '../../support/units.js';
import { readNumber } from '../kattis/settings.js';
import { findFile } from '../marks.js';
import { readInfo } from './info.js';
import { findCommon, findGraders, programsOf, readSolutions } from './programs.js';
import { readTask } from './statement.js';
import { readTests } from './tests.js';

export const loadLibraryChecker = (file: string): ProblemSpec => {
  const info = readInfo(resolve(file));
  const { path, directory, values, params, warnings } = info;
  const timeMs = Math.round(1000 * readNumber(path, 'timelimit', values.timelimit, 0.001));
  const common = findCommon(info);
  const programAt = programsOf(info, common);
  const tests = readTests(info, programAt);
  const task = findFile(directory, 'task.md');
  return {
    ...BLANK_PROBLEM,
    id: basename(directory),
    title: String(values.title ?? basename(directory)),
    directory,
    ...(task && readTask(task, params, tests)),
    limits: { timeMs, memoryBytes: GIB, outputBytes: 256 * MIB },
    scoreType: 'pass-fail',
    checker: programAt(String(values.checker ?? 'checker.cpp')),
    validators: [programAt(String(values.verifier ?? 'verifier.cpp'))],
    reference: programAt('sol/correct.cpp'),
    solutions: readSolutions(info, programAt),
    graders: findGraders(info, common),
    testPlan: { tests, order: 'as-listed', lineEnds: 'keep' },
    ...warnings.toFields(),
  };
};
