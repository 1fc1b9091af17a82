// Whoever can write to Redis can send a worker anything. Names in it become files outside the sandbox, so they are checked.
import type { Source } from '../../languages/source.js';
import { AssizeError } from '../../support/errors.js';
import type { Parcel } from './parcel.js';

/** The worker will not judge this, however often it is asked. */
export class Refused extends AssizeError {
  constructor(message: string) {
    super('usage', message);
  }
}

const vetPath = (path: unknown): void => {
  if (typeof path !== 'string' || path.includes('\0') || path.split('/').some((part) => part === '' || part === '..')) {
    throw new Refused(`The job holds a file name that leaves its folder: ${JSON.stringify(path)}.`);
  }
};

export const vetSource = (source: Source | undefined): void => {
  if (source === undefined) {
    throw new Refused("The job names a program on the worker's own disk.");
  }
  for (const { path } of [...source.files, ...(source.assets ?? [])]) {
    vetPath(path);
  }
  source.followers?.forEach(vetSource);
};

export const vetParcel = ({ id, io, tests, checker, interactor }: Parcel, trustModules: boolean): void => {
  [...Object.values(io), ...tests.flatMap(({ files = {} }) => Object.keys(files))].forEach(vetPath);
  if (Object.keys(io).some((key) => key !== 'inputFile' && key !== 'outputFile')) {
    throw new Refused('The job asks for more than an input and an output file.');
  }
  if (checker.kind === 'module' && !trustModules) {
    throw new Refused(
      `The checker of ${id} is a TypeScript module, which would run outside the sandbox. Start the workers with --trust-modules, or use a checker that is a program.`,
    );
  }
  if (!['module', 'built-in', 'standard', 'kattis-default'].includes(checker.kind)) {
    vetSource((checker as { source?: Source }).source);
  }
  if (interactor !== undefined) {
    vetSource(interactor.source);
  }
};
