// Whom a run is for. It follows the chain of calls, and is not passed down, so that no compile, checker or generator that
// is run for an owner can go uncounted.
import { AsyncLocalStorage } from 'node:async_hooks';

/** A piece of work that makes runs, such as judging one submission. */
export interface OwnedWork {
  owner: string;
  ended: AbortSignal;
}

const storage = new AsyncLocalStorage<OwnedWork>();

export const currentWork = (): OwnedWork | undefined => storage.getStore();

/** Every run that `work` causes, here or on a worker, counts against the owner's share of the job slots. */
export const runAs = async <Result>(owner: string, work: () => Promise<Result>): Promise<Result> => {
  const end = new AbortController();
  try {
    return await storage.run({ owner, ended: end.signal }, work);
  } finally {
    end.abort();
  }
};
