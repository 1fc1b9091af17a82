import { UPLOAD_LIMITS } from '../../../model/upload-limits.js';
import { AssizeError } from '../../../support/errors.js';
import { GIB } from '../../../support/units.js';
import type {
  PackageFindings,
  PackageInput,
  PackageOutputs,
  PackageProgress,
  PackageSource,
  PackageSummary,
} from '../../tasks/check-package.js';
import { runTask } from '../../tasks/process/run-task.js';

export type { PackageFindings, PackageProgress, PackageSource, PackageSummary };

export interface CheckOptions {
  /** The site's data folder, which none of the package's programs may read. */
  data?: string | undefined;
  seed?: string | undefined;
  config?: string | undefined;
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
  { data, seed, config, signal, onProgress }: CheckOptions,
): Promise<Checked<PackageOutputs[Step]>> => {
  try {
    const value = await runTask<PackageInput, PackageOutputs[Step], PackageProgress>(
      'check-package',
      { step, source, options: { seed, config, hidden: data === undefined ? [] : [data], jobs: 1 } },
      {
        ...STEPS[step],
        heapBytes: GIB,
        memoryBytes: UPLOAD_LIMITS.checkBytes,
        timesPrograms: true,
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
export const preparePackage = (source: PackageSource, options: CheckOptions = {}): Promise<Checked<PackageSummary>> =>
  runStep('prepare', source, options);

export const verifyPackage = (source: PackageSource, options: CheckOptions = {}): Promise<Checked<PackageFindings>> =>
  runStep('verify', source, options);
