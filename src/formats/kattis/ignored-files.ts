// The files at the top of a package that Assize does not use, though its author may count on them.

import { join } from 'node:path';
import { isFile, isFolder, listFolder } from '../../support/files.js';
import { nearest } from '../../support/suggest.js';
import { readTextFile } from '../text-file.js';
import type { Metadata } from './metadata.js';

const IGNORED_FOLDERS = ['input_visualizer', 'output_visualizer', 'static_validator', 'answer_validators'];
const USED_FOLDERS = [
  'include',
  'output_validator',
  'output_validators',
  'input_validators',
  'input_format_validators',
];

/** What other formats call a program that takes part in judging. */
const JURY_PROGRAM = /^(check(er)?|interactor)(\.(c|cc|cpp|py|java))?$/i;

/** DOMjudge's keys for a script that is installed on the server, and is not in the package. */
const SERVER_SCRIPT = /^\s*(special_(?:run|compare))\s*=\s*["']?\w/m;

/** `hasOutputValidator`: whether the package's own output validator is in use. */
export const warnOfIgnoredFiles = ({ directory, warnings }: Metadata, hasOutputValidator: boolean): void => {
  for (const name of listFolder(directory)) {
    const isAFolder = isFolder(join(directory, name));
    // `nearest` takes any start of a name for it, but input/ and output/ are no misspellings.
    const meant = isAFolder && !/^(in|out)(put)?$/.test(name) ? nearest(name, USED_FOLDERS) : undefined;
    if (isAFolder && IGNORED_FOLDERS.includes(name)) {
      warnings.push(`${name}/ is not run.`);
    } else if (meant !== undefined && !USED_FOLDERS.includes(name) && !isFolder(join(directory, meant))) {
      warnings.push(`${name}/ is not part of the format, and is ignored. Did you mean ${meant}/?`);
    } else if (JURY_PROGRAM.test(name) && !hasOutputValidator) {
      warnings.push(`${name} is not run, and outputs are compared token by token. Make it an output validator.`);
    }
  }
  const ini = join(directory, 'domjudge-problem.ini');
  const key = isFile(ini) && !hasOutputValidator ? SERVER_SCRIPT.exec(readTextFile(ini))?.[1] : undefined;
  if (key !== undefined) {
    warnings.pushSerious(
      `domjudge-problem.ini: ${key} names a script on a DOMjudge server, which is not run. Add it as an output validator.`,
    );
  }
};
