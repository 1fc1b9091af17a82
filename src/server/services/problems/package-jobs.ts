import { messageOf } from '../../../support/errors.js';
import type { ProblemVersion, UploadOrigin, VersionKey } from '../../db/problems.js';
import type { Core } from '../core.js';
import { createLane } from './lane.js';
import { type Checked, type PackageFindings, type PackageProgress, verifyPackage } from './package-check.js';
import type { Watch } from './preparer.js';

export type Verification = Checked<PackageFindings>;

export type Stage = 'prepare' | 'verify';

interface Job {
  stage: Stage;
  version: ProblemVersion;
  /** Undefined while it waits for others. */
  progress: PackageProgress | undefined;
  controller: AbortController;
}

/** Prepares and verifies uploads in the background. What a stop or a crash interrupts is taken up at the next start. */
export class PackageJobs {
  readonly #core: Core;
  /** Apart, so that a long verification never holds up a new version. */
  readonly #lanes = { prepare: createLane(), verify: createLane() };
  /** With the promise of each one's end. */
  readonly #jobs = new Map<Job, Promise<void>>();

  constructor(core: Core) {
    this.#core = core;
    core.catalog.on('change', (id) => this.verify(id));
    const resuming = this.#resume().catch((error) => core.warn(`Uploads cannot be resumed: ${messageOf(error)}`));
    // At once, since Ctrl-C also ends a job's process, and that must not count as a fault of the upload.
    core.options.signal.addEventListener('abort', () => void this.abort(() => true));
    core.onClose(() => Promise.all([resuming, this.abort(() => true)]));
  }

  find({ id, version }: VersionKey, stage: Stage): Pick<Job, 'progress'> | undefined {
    return [...this.#jobs.keys()].find(
      (job) =>
        job.stage === stage &&
        job.version.id === id &&
        job.version.version === version &&
        !job.controller.signal.aborted,
    );
  }

  async verification(key: VersionKey): Promise<Verification | undefined> {
    const json = await this.#core.catalog.store.verification(key);
    return json === null ? undefined : JSON.parse(json);
  }

  /** Resolves once the jobs have ended. */
  abort(isMeant: (job: Pick<Job, 'stage' | 'version'>) => boolean): Promise<unknown> {
    const jobs = [...this.#jobs].filter(([job]) => isMeant(job));
    for (const [{ controller }] of jobs) {
      controller.abort();
    }
    return Promise.all(jobs.map(([, end]) => end));
  }

  prepare(version: ProblemVersion): void {
    const { catalog } = this.#core;
    this.#start('prepare', version, async (watch) => {
      try {
        const preparation = await catalog.preparer.prepare(version, watch);
        watch.signal.throwIfAborted();
        const { hash, summary } = preparation;
        await catalog.use({ ...version, status: 'ready', hash, summary }, preparation);
      } catch (error) {
        watch.signal.throwIfAborted();
        await this.fail(version, messageOf(error));
      }
    });
  }

  /** Marks a version that is preparing as failed, and removes its files once nothing writes them. */
  async fail(version: ProblemVersion, message: string): Promise<void> {
    const { catalog, warn } = this.#core;
    const { id, origin } = version;
    const ending = this.abort(
      (job) => job.stage === 'prepare' && job.version.id === id && job.version.version === version.version,
    );
    if ((await catalog.fail(version, message)) && origin.kind === 'upload') {
      await catalog.files.removeZip(origin);
      ending.then(() => catalog.files.removeUnpacked(origin)).catch((error) => warn(messageOf(error)));
    }
    this.#core.live.publish('problems');
  }

  /** Verifies a problem's current version, if that is an upload with no findings yet, and no longer any other. */
  verify(id: string): void {
    const current = this.#core.catalog.current(id)?.stored;
    void this.abort(
      ({ stage, version }) => stage === 'verify' && version.id === id && version.version !== current?.version,
    );
    if (current?.origin.kind === 'upload' && this.find(current, 'verify') === undefined) {
      const files = current.origin;
      this.#start('verify', current, (watch) => this.#verify(current, files, watch));
    }
  }

  async #verify(version: ProblemVersion, files: UploadOrigin, watch: Watch): Promise<void> {
    const { catalog, options } = this.#core;
    if ((await catalog.store.verification(version)) !== null) {
      return;
    }
    const { data, config } = options;
    const upload = { id: version.id, settings: files.settings, ...catalog.files.pathsOf(files) };
    const verification = await verifyPackage(upload, { data, config, seed: version.origin.seed, ...watch }).catch(
      (error: unknown): Verification => ({ ok: false, reason: messageOf(error) }),
    );
    watch.signal.throwIfAborted();
    await catalog.store.setVerification(version, JSON.stringify(verification));
  }

  async #resume(): Promise<void> {
    const { store } = this.#core.catalog;
    for (const version of await store.preparing()) {
      this.prepare(version);
    }
    for (const id of await store.unverified()) {
      this.verify(id);
    }
  }

  #start(stage: Stage, version: ProblemVersion, work: (watch: Watch) => Promise<void>): void {
    if (this.#core.options.signal.aborted) {
      return;
    }
    const job: Job = { stage, version, progress: undefined, controller: new AbortController() };
    const { signal } = job.controller;
    const onProgress = (progress: PackageProgress): void => {
      job.progress = progress;
      this.#core.live.publish('problems');
    };
    const end = this.#lanes[stage](() => work({ signal, onProgress }), signal)
      .catch((error: unknown) => {
        if (!signal.aborted) {
          this.#core.warn(`Version ${version.version} of ${version.id} is left until a restart: ${messageOf(error)}`);
        }
      })
      .finally(() => {
        this.#jobs.delete(job);
        this.#core.live.publish('problems');
      });
    this.#jobs.set(job, end);
    this.#core.live.publish('problems');
  }
}
