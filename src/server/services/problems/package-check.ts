import { UPLOAD_LIMITS } from '../../../model/upload-limits.js';
import { AssizeError } from '../../../support/errors.js';
import { cacheSalt } from '../../../support/secret-key.js';
import { GIB } from '../../../support/units.js';
import type {
  PackageFindings,
  PackageInput,
  PackageOptions,
  PackageOutputs,
  PackageProgress,
  PackageSource,
  PreparedPackage,
} from '../../tasks/check-package.js';
import { runTask } from '../../tasks/process/run-task.js';

export type { PackageFindings, PackageProgress, PackageSource, PreparedPackage };

export interface CheckOptions extends PackageOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: PackageProgress) => void) | undefined;
}

/** `reason` says why the package cannot be used, and names an upload's files by their paths in the zip. */
export type Checked<Value> = { ok: true; value: Value } | { ok: false; reason: string };

const STEPS = {
  prepare: { title: 'Preparing the package', timeMs: UPLOAD_LIMITS.prepareMs },
  verify: { title: 'Verifying the package', timeMs: UPLOAD_LIMITS.verifyMs },
};

/** Rejects only if it is aborted or the machine fails. */
const runStep = async <Step extends keyof PackageOutputs>(
  step: Step,
  source: PackageSource,
  { data, seed, config, limits, readsTests, signal, onProgress }: CheckOptions,
): Promise<Checked<PackageOutputs[Step]>> => {
  try {
    const value = await runTask<PackageInput, PackageOutputs[Step], PackageProgress>(
      'check-package',
      { step, source, data, seed, config, limits, readsTests, salt: await cacheSalt() },
      {
        ...STEPS[step],
        heapBytes: GIB,
        memoryBytes: UPLOAD_LIMITS.checkBytes,
        keepsPriority: true,
        signal,
        onProgress,
      },
    );
    return { ok: true, value };
  } catch (error) {
    if (error instanceof AssizeError && error.fault !== 'system') {
      return { ok: false, reason: error.message };
    }
    throw error;
  }
};

/** Makes the tests and compiles the programs in a child process, so that this process then finds them in the cache. */
export const preparePackage = (source: PackageSource, options: CheckOptions = {}): Promise<Checked<PreparedPackage>> =>
  runStep('prepare', source, options);

export const verifyPackage = (source: PackageSource, options: CheckOptions = {}): Promise<Checked<PackageFindings>> =>
  runStep('verify', source, options);
