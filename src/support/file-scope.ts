// An uploaded package can name any file on the machine, in the words of a dozen formats. It is therefore read within a
// scope, which the helpers in files.ts and cache.ts obey.

import { AsyncLocalStorage } from 'node:async_hooks';

export interface FileScope {
  /** Nothing exists outside this folder and `cache`. */
  folder: string;
  /** Takes the place of the cache. */
  cache: string;
}

const scopes = new AsyncLocalStorage<FileScope>();

let openScopes = 0;

export const currentScope = (): FileScope | undefined => scopes.getStore();

export const withScope = async <Result>(scope: FileScope, work: () => Promise<Result>): Promise<Result> => {
  openScopes++;
  try {
    return await scopes.run(scope, work);
  } finally {
    // While it is enabled, every promise in the process is slower.
    if (--openScopes === 0) {
      scopes.disable();
    }
  }
};
