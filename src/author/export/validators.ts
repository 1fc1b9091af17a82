import { readTestFile } from '../../formats/stored-tests.js';
import type { Runtime } from '../../languages/runtime.js';
import type { ProblemSpec } from '../../model/problem.js';
import type { TestCase } from '../../model/test-plan.js';
import type { PackageFile, PackageVersion } from './package-file.js';
import { nodeProgram, wrapChecker, wrapValidator } from './programs.js';
import { standaloneScript } from './script.js';

/** The flags with which the default validator does what a standard checker does on these tests, if any do. */
const defaultFlags = (name: string, tests: readonly TestCase[]): string[] | undefined => {
  const anyAnswer = (pattern: RegExp): boolean =>
    tests.some(({ answerPath }) => pattern.test(readTestFile(answerPath).toString('latin1')));
  const floats = /^floats?(?:[:=](.*))?$/.exec(name);
  if (floats && !anyAnswer(/inf|nan/i)) {
    // The checker allows a little more than it is told, so that 0.500001 is within 1e-6 of 0.5.
    const tolerance = Number(floats[1] ?? 1e-6);
    return [
      'case_sensitive',
      'float_tolerance',
      String(Number((tolerance + Math.min(tolerance, 1e-15)).toPrecision(15))),
    ];
  }
  if (name === 'yesno' && !anyAnswer(/(?<![^\t-\r ])(?!(?:yes|no)(?![^\t-\r ]))[^\t-\r a-z]*[a-z]/i)) {
    return [];
  }
  if (/^(exact|strict|bytes)$/.test(name)) {
    return ['case_sensitive', 'space_change_sensitive'];
  }
  return name === 'tokens' ? ['case_sensitive'] : undefined;
};

/** Either a program, or flags for the default validator. */
export const outputValidator = async (
  runtime: Runtime,
  { checker, notation }: ProblemSpec,
  tests: readonly TestCase[],
  version: PackageVersion,
): Promise<{ packageFiles: PackageFile[]; flags: string[] }> => {
  const folder = version === 'legacy' ? 'output_validators/checker' : 'output_validator';
  if (checker.kind === 'program') {
    return { packageFiles: wrapChecker(runtime, folder, checker), flags: [] };
  }
  if (checker.kind === 'module') {
    return {
      packageFiles: nodeProgram(folder, await standaloneScript('checkByModule', notation ?? '', [checker])),
      flags: [],
    };
  }
  if (checker.kind === 'kattis-default') {
    return { packageFiles: [], flags: [] };
  }
  const flags = defaultFlags(checker.name.trim().toLowerCase(), tests);
  return {
    packageFiles: flags ? [] : nodeProgram(folder, await standaloneScript('checkByName', checker.name)),
    flags: flags ?? [],
  };
};

const TEXT_VALIDATOR = String.raw`#!/usr/bin/env python3
# The problem does not describe its input, so this checks only the format's rules for a text file.
import sys

text = sys.stdin.buffer.read().decode("utf-8")
sys.exit(42 if "\r" not in text and text[-1:] in ("", "\n") else 43)
`;

export const inputValidators = async (
  runtime: Runtime,
  { notation, validators }: ProblemSpec,
  warn: (warning: string) => void,
): Promise<PackageFile[]> => {
  const modules = validators.filter((code) => code.kind === 'module');
  const packageFiles = [
    ...(notation
      ? nodeProgram('input_validators/notation', await standaloneScript('validateInput', notation, modules))
      : []),
    ...validators
      .filter((code) => code.kind === 'program')
      .flatMap((code, index) => wrapValidator(runtime, `input_validators/validator${index + 1}`, code)),
  ];
  if (packageFiles.length > 0) {
    return packageFiles;
  }
  warn('The problem has no notation or validator, so the input validator checks only that an input is text.');
  return [{ path: 'input_validators/text.py', text: TEXT_VALIDATOR }];
};
