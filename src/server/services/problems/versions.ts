import { parseUploadSettings } from '../../../formats/upload-settings.js';
import { UPLOAD_LIMITS } from '../../../model/upload-limits.js';
import { messageOf } from '../../../support/errors.js';
import { itemAt } from '../../../support/required.js';
import { compareNames, listNames, quoted } from '../../../support/text.js';
import { formatSize } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import type { Page, PageRequest } from '../../db/paging.js';
import { pageOfList } from '../../db/paging.js';
import { isReady, type ProblemVersion, type ReadyVersion, type UploadOrigin } from '../../db/problems.js';
import type { Core } from '../core.js';
import { ServiceError } from '../service-error.js';
import { PackageJobs, type Verification } from './package-jobs.js';

export const MAX_PACKAGE_BYTES: number = UPLOAD_LIMITS.zipBytes;

const ID_PATTERN = /^[a-z\d][\w.-]{0,63}$/i;

export const packageTooLarge = (): ServiceError =>
  new ServiceError(
    'too-large',
    `A problem's zip may be at most ${formatSize(MAX_PACKAGE_BYTES)}. Replace the largest tests with a generator.`,
  );

/** Polygon names its zips like `a-plus-b-7$linux.zip`, and a browser numbers a second download like `sum (1).zip`. */
export const idOfFileName = (name: string): string =>
  name
    .replace(/(-\d+\$(linux|windows))?( ?\(\d+\))?\.(zip|kpp)$/i, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.-]+/g, '-')
    .slice(0, 64)
    .replace(/^[_.-]+|-$/g, '');

/** All that an organiser is told of a problem's versions. */
export interface ProblemState {
  id: string;
  /** The newest first. */
  versions: ProblemVersion[];
  /** The status and message are this version's, unless the current one turns out to be unusable. */
  newest: ProblemVersion;
  status: ProblemVersion['status'];
  message: string | null;
  current: ReadyVersion | undefined;
  /** Of the current version. */
  verification: Verification | undefined;
}

export interface ProblemUses {
  contests: { contest: Contest; submissions: number }[];
  /** In all, with those outside any contest. */
  submissions: number;
}

/** Undefined unless that version is an upload whose zip is kept. */
export const zipOfVersion = ({ versions }: ProblemState, number: number): UploadOrigin | undefined => {
  const { origin, status } = versions.find(({ version }) => version === number) ?? {};
  return origin?.kind === 'upload' && status !== 'failed' ? origin : undefined;
};

/** What organisers do with problems: upload them, choose among their versions, and delete them. */
export class VersionService {
  readonly jobs: PackageJobs;
  readonly #core: Core;
  readonly #statementWarnings = new WeakMap<ReadyVersion, string[] | undefined>();

  constructor(core: Core) {
    this.#core = core;
    this.jobs = new PackageJobs(core);
  }

  /** All problems, or those with `search` in their id or title. */
  async list(search: string, request: PageRequest): Promise<Page<ProblemState>> {
    const { catalog } = this.#core;
    const textOf = (id: string): string => `${id} ${catalog.current(id)?.stored.summary.title ?? ''}`.toLowerCase();
    const ids = catalog.ids().filter((id) => textOf(id).includes(search.toLowerCase()));
    const page = pageOfList(ids.sort(compareNames), request);
    return { ...page, rows: await Promise.all(page.rows.map((id) => this.get(id))) };
  }

  async get(given: string): Promise<ProblemState> {
    const { catalog } = this.#core;
    const id = catalog.has(given) ? given : (this.#idInAnyCase(given) ?? given);
    const versions = await catalog.store.versions(id);
    if (versions.length === 0) {
      throw new ServiceError('not-found', `There is no problem ${quoted(given)}.`);
    }
    const newest = versions.find(({ status }) => status === 'preparing') ?? itemAt(versions, 0);
    const inUse = catalog.current(id);
    const current = inUse?.stored;
    const reason = inUse?.whyUnreadable ?? inUse?.whyNotOpened;
    const { status, message } =
      reason !== undefined && isReady(newest) ? { status: 'failed' as const, message: reason } : newest;
    const verification = current && (await this.jobs.verification(current));
    return { id, versions, newest, status, message, current, verification };
  }

  /** Undefined until they are known, since that takes preparing the problem and rendering its statement. */
  statementWarningsOf({ id, current }: ProblemState): string[] | undefined {
    const { catalog, live } = this.#core;
    if (current === undefined) {
      return [];
    }
    if (!this.#statementWarnings.has(current)) {
      this.#statementWarnings.set(current, undefined);
      // The problem's status says why it cannot be opened.
      const finding = catalog.open(id).then(
        (served) => this.#core.statements.warningsFor(served),
        () => [],
      );
      void finding.then((warnings) => {
        this.#statementWarnings.set(current, warnings);
        live.publish('problems');
      });
    }
    return this.#statementWarnings.get(current);
  }

  /** The contests that list the problem, or have submissions to it. */
  async usesOf(id: string): Promise<ProblemUses> {
    const { catalog, contests } = this.#core;
    const counts = await catalog.store.countSubmissions(id);
    return {
      contests: contests
        .all()
        .filter((contest) => contest.problems.includes(id) || counts.has(contest.id))
        .map((contest) => ({ contest, submissions: counts.get(contest.id) ?? 0 })),
      submissions: [...counts.values()].reduce((sum, count) => sum + count, 0),
    };
  }

  /** Throws unless a zip can be uploaded under this id. */
  checkId(id: string): void {
    if (this.#core.catalog.has(id)) {
      return;
    }
    if (!ID_PATTERN.test(id)) {
      throw new ServiceError(
        'invalid',
        `${quoted(id)} cannot be a problem's id. Use up to 64 English letters, digits, "-", "_" and ".", starting with a letter or a digit.`,
      );
    }
    const other = this.#idInAnyCase(id);
    if (other !== undefined) {
      throw new ServiceError(
        'conflict',
        `There is a problem ${other} already. Use that id, or one that differs by more than case.`,
      );
    }
  }

  /** `received` is from `PackageFiles.receive`. The new version takes the place of any that is still preparing. */
  async upload(id: string, received: UploadOrigin): Promise<ProblemVersion> {
    const { catalog, options } = this.#core;
    this.checkId(id);
    if (received.bytes === 0) {
      throw new ServiceError('invalid', "The upload is empty. Send a zip of the problem's folder.");
    }
    try {
      parseUploadSettings(received.settings);
    } catch (error) {
      throw new ServiceError('invalid', messageOf(error));
    }
    await catalog.files.keep(received);
    const added = await catalog.add(id, { ...received, seed: options.seed });
    for (const earlier of await catalog.store.versions(id)) {
      if (earlier.status === 'preparing' && earlier.version < added.version) {
        await this.jobs.fail(earlier, `Version ${added.version} was uploaded before this one was ready.`);
      }
    }
    this.jobs.prepare(added);
    return added;
  }

  /** Stops preparing the newest version or, if that is done, verifying the current one. */
  async cancel({ id, newest, current, verification }: ProblemState): Promise<void> {
    const message = 'An organiser cancelled it.';
    if (newest.status === 'preparing') {
      await this.jobs.fail(newest, message);
    } else if (current?.origin.kind === 'upload' && verification === undefined) {
      const cancelled: Verification = { ok: false, reason: message };
      void this.jobs.abort(({ stage, version }) => stage === 'verify' && version.id === id);
      await this.#core.catalog.store.setVerification(current, JSON.stringify(cancelled));
    } else {
      throw new ServiceError('conflict', `${id} is neither being prepared nor being verified.`);
    }
  }

  async verifyAgain({ id, current }: ProblemState): Promise<void> {
    if (current?.origin.kind !== 'upload') {
      throw new ServiceError('conflict', 'Only an uploaded version that is in use can be verified here.');
    }
    await this.#core.catalog.store.setVerification(current, null);
    this.jobs.verify(id);
  }

  /** The versions that an organiser can go back to. Of those from a folder, only the last can be read again. */
  alternativesIn({ versions, current }: ProblemState): ReadyVersion[] {
    const lastNamed = versions.find(({ origin }) => origin.kind !== 'upload');
    return versions
      .filter(isReady)
      .filter(
        (stored) => stored.version !== current?.version && (stored.origin.kind === 'upload' || stored === lastNamed),
      )
      .filter((stored) => this.#core.catalog.whyUnreadable(stored) === undefined);
  }

  async use(state: ProblemState, number: number): Promise<void> {
    const version = this.alternativesIn(state).find((known) => known.version === number);
    if (version === undefined) {
      throw new ServiceError('conflict', `Version ${number} of ${state.id} is in use already, or cannot be used.`);
    }
    await this.#core.catalog.use(version);
  }

  /** Organisers' own tries outside any contest do not count as a use. */
  async whyNotDelete(id: string, { contests }: ProblemUses): Promise<string | undefined> {
    const { catalog, db } = this.#core;
    if (contests.length > 0) {
      const titles = contests.map(({ contest }) => contest.title);
      return `It cannot be deleted, since it is used by ${listNames(titles, 3)}.`;
    }
    const waiting = await db.submissions.count({ problem: id, statuses: ['queued', 'running'] });
    return waiting > 0 && catalog.find(id)
      ? 'It cannot be deleted while a submission to it is being judged.'
      : undefined;
  }

  async delete({ id, versions }: ProblemState): Promise<void> {
    const { catalog } = this.#core;
    const reason = await this.whyNotDelete(id, await this.usesOf(id));
    if (reason !== undefined) {
      throw new ServiceError('conflict', reason);
    }
    await Promise.all([this.jobs.abort(({ version }) => version.id === id), catalog.delete(id)]);
    for (const { origin } of versions) {
      if (origin.kind === 'upload') {
        await catalog.files.removeZip(origin);
        await catalog.files.removeUnpacked(origin);
      }
    }
  }

  #idInAnyCase(id: string): string | undefined {
    return this.#core.catalog.ids().find((known) => known.toLowerCase() === id.toLowerCase());
  }
}
